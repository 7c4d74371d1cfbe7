"""Player characters belong to people, and outlive the rooms that they play in."""
