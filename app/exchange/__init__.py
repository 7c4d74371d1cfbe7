"""What people bring in and take away: characters, logs and whole rooms."""
