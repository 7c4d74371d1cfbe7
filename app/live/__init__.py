"""Sockets. Each has a cursor, and one loop sends what is after it: live, on reconnecting, or when a phone wakes."""
