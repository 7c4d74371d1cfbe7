"""Pictures and music: reading what is sent, keeping it, and knowing who may see it."""
