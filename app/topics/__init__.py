"""What every room has, one module a topic: its commands, events, parts and sections. See `app.play.topics`."""
