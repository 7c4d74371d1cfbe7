"""Double Cross 3rd with the Buddy Manual supplement."""
