"""Dice lines as text tables type them, and the chat palette."""
