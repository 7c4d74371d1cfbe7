"""The limits on one line, which every die that it throws passes through."""

from rules.core import Chance, Invalid

MOST_DICE = 10_000
MOST_SIDES = 1_000_000


class Cup(Chance):
    """Counts the dice drawn through it, so that rerolls and repeats share one limit."""

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance.below)
        self._chance = chance
        self._left = MOST_DICE

    def die(self, sides: int) -> int:
        return self.dice(1, sides)[0]

    def dice(self, count: int, sides: int) -> tuple[int, ...]:
        require_throwable(count, sides)
        if count > self._left:
            raise Invalid("dice.too_many_dice", most=MOST_DICE)
        self._left -= count
        return self._chance.dice(count, sides)


def require_throwable(count: int, sides: int) -> None:
    if count < 0:
        raise Invalid("dice.negative_count", count=count)
    if not 1 <= sides <= MOST_SIDES:
        raise Invalid("dice.sides_out_of_range", sides=sides, most=MOST_SIDES)
