"""The rules of every game: no I/O, no clock, no web and no sentences."""
