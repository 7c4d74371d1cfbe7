"""A room's log as a file to publish. Each format is a module with `write(log)`, which yields its text in pieces."""
