"""The one source of chance, and its stand-in for real dice and cards at a real table."""

import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.core.refusal import Invalid

T = TypeVar("T")


class Chance:
    def __init__(self, below: Callable[[int], int] = secrets.randbelow) -> None:
        self.below = below

    def die(self, sides: int) -> int:
        return self.below(sides) + 1

    def dice(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.die(sides) for _ in range(count))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]

    def card(self, pile: Sequence[str]) -> str:
        """Piles have no order: a card is chosen as it is drawn, so there is no next card to leak."""
        return pile[self.below(len(pile))]

    def confirm_spent(self) -> None:
        """Called once the command has drawn all that it will."""


class Entered(Chance):
    """Faces and cards entered by hand, which must be exactly what the command draws."""

    def __init__(self, dice: Sequence[int] = (), cards: Sequence[str] = ()) -> None:
        super().__init__()
        self._dice, self._cards = dice, cards
        self._rolled = self._drawn = 0

    def die(self, sides: int) -> int:
        return self._next_face(sides, needed=self._rolled + 1)

    def dice(self, count: int, sides: int) -> tuple[int, ...]:
        needed = self._rolled + count
        return tuple(self._next_face(sides, needed) for _ in range(count))

    def _next_face(self, sides: int, needed: int) -> int:
        if self._rolled == len(self._dice):
            raise Invalid("dice.too_few_entered", entered=self._rolled, missing=needed - self._rolled)
        face = self._dice[self._rolled]
        if not 1 <= face <= sides:
            raise Invalid("dice.impossible_face", face=face, sides=sides)
        self._rolled += 1
        return face

    def card(self, pile: Sequence[str]) -> str:
        if self._drawn == len(self._cards):
            raise Invalid("cards.too_few_entered", entered=len(self._cards))
        card = self._cards[self._drawn]
        if card not in pile:
            raise Invalid("cards.not_in_pile", card=card)
        self._drawn += 1
        return card

    def confirm_spent(self) -> None:
        if self._rolled < len(self._dice):
            raise Invalid("dice.too_many_entered", entered=len(self._dice), needed=self._rolled)
        if self._drawn < len(self._cards):
            raise Invalid("cards.too_many_entered", entered=len(self._cards), needed=self._drawn)
