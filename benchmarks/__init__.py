"""Madang beside a bare relay and boardgame.io, on loopback. Run `python -m benchmarks`."""
