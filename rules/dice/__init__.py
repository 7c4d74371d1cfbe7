"""Dice lines as text tables type them, and the chat palette."""

from rules.dice.line import roll_line
from rules.dice.roll import Die, Result, Roll, Throw

__all__ = ["Die", "Result", "Roll", "Throw", "roll_line"]
