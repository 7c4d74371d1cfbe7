"""The server as a process: starting, logging and being watched."""
