"""Where things stand on the stage."""
