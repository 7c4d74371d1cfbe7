"""The database as a machine: connections, the writer, migrations. It knows nothing of rooms."""
