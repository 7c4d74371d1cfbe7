"""The server: storage, the one write path, live updates and pages."""
