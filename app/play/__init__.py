"""The one write path. A command becomes a `Change` to a `Room`, is stored, and only then is seen."""
