"""A room for any other game: no rules, only sheets of named values."""
