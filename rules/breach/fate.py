"""Fate modifiers: how many cards are flipped, and which of them may be kept."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.breach.cards import BLACK_JOKER, RED_JOKER, VALUES

MOST_FATE = 3
Modifiers = Annotated[int, Field(ge=0, le=9)]


def net_fate(plus: int, minus: int) -> int:
    return max(-MOST_FATE, min(MOST_FATE, plus - minus))


def cards_to_flip(fate: int) -> int:
    return 1 + abs(fate)


def keepable(flipped: Sequence[str], fate: int) -> tuple[str, ...]:
    """The black joker must be kept. A minus allows only the lowest, or the red joker."""
    if BLACK_JOKER in flipped:
        return (BLACK_JOKER,)
    if fate >= 0:
        return tuple(flipped)
    lowest = min(VALUES[card] for card in flipped)
    return tuple(card for card in flipped if VALUES[card] == lowest or card == RED_JOKER)


def best_keepable(flipped: Sequence[str], fate: int) -> str:
    return max(keepable(flipped, fate), key=VALUES.__getitem__)
