"""The 54 cards, written rank then suit."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, cast, get_args

from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from rules.core import Model

Suit = Literal["H", "S", "C", "D"]
SUITS: tuple[Suit, ...] = get_args(Suit)
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RED_JOKER, BLACK_JOKER = "RJ", "BJ"
VALUES = {
    **{rank + suit: value for suit in SUITS for value, rank in enumerate(RANKS, start=1)},
    RED_JOKER: 14,
    BLACK_JOKER: 0,
}
DECK = tuple(VALUES)
TWIST_RANKS = (("A", "5", "9", "K"), ("4", "8", "Q"), ("3", "7", "J"), ("2", "6", "10"))


def _known(card: str) -> str:
    if card.upper() not in VALUES:
        raise PydanticCustomError("literal_error", "not a card", {"expected": "AS, 10H, QD, KC, RJ, BJ"})
    return card.upper()


Card = Annotated[str, AfterValidator(_known)]


def printed_suit(card: str) -> Suit | None:
    return None if card in (RED_JOKER, BLACK_JOKER) else cast(Suit, card[-1])


def by_value(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=lambda card: (VALUES[card], card)))


def twist_cards(suits: Sequence[Suit]) -> tuple[str, ...]:
    """One card of each rank, shared out among the suits in the player's order."""
    return by_value(rank + suit for ranks, suit in zip(TWIST_RANKS, suits, strict=True) for rank in ranks)


class Played(Model):
    """A card as it counts in a duel."""

    card: str
    # None for the black joker, and for a red joker whose player has named none.
    suit: Suit | None

    @classmethod
    def of(cls, card: str, named_suit: Suit | None = None) -> "Played":
        return cls(card=card, suit=named_suit if card == RED_JOKER else printed_suit(card))

    @property
    def value(self) -> int:
        return VALUES[self.card]

    def matches(self, suit: Suit) -> bool:
        return self.suit == suit or (self.card == RED_JOKER and self.suit is None)
