"""A Crossroads chart: what each card means in each of the five positions."""

from typing import Literal, get_args

from rules.breach.sheet import Words
from rules.core import Model

# In the order that the cards are turned.
Position = Literal["centre", "left", "top", "right", "bottom"]
POSITIONS: tuple[Position, ...] = get_args(Position)


class Omen(Model):
    """One card in one position."""

    card: str
    position: Position
    destiny: Words
    # The centre gives these two.
    station: Words | None = None
    skill: str = ""
    # Left and right give aspects; top and bottom give skill ranks.
    numbers: tuple[int, ...] = ()


class ChartRow(Model):
    card: str
    station: Words
    skill: str
    # For left, top, right and bottom.
    numbers: tuple[tuple[int, ...], ...]
    # For all five positions.
    destiny: tuple[Words, ...]

    def omen(self, position: Position) -> Omen:
        index = POSITIONS.index(position)
        omen = Omen(card=self.card, position=position, destiny=self.destiny[index])
        if position == "centre":
            return omen.but(station=self.station, skill=self.skill)
        return omen.but(numbers=self.numbers[index - 1])


class Chart(Model):
    # Empty for our own.
    name: str
    rows: tuple[ChartRow, ...]

    def omen(self, card: str, position: Position) -> Omen:
        return next(row for row in self.rows if row.card == card).omen(position)
