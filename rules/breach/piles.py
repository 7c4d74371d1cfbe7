"""The two kinds of deck. Neither has an order: what is left to draw is whatever is nowhere else."""

from rules.breach.cards import DECK
from rules.core import Model


class FateDeck(Model):
    discards: tuple[str, ...] = ()
    # In a flip that is not over, and so out of any reshuffle.
    face_up: tuple[str, ...] = ()

    @property
    def pile(self) -> tuple[str, ...]:
        gone = {*self.discards, *self.face_up}
        return tuple(card for card in DECK if card not in gone)


class TwistDeck(Model):
    cards: tuple[str, ...]
    # The game's one secret.
    hand: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    # Dealt, and waiting for their owner to draw them.
    owed: int = 0

    @property
    def pile(self) -> tuple[str, ...]:
        return tuple(card for card in self.cards if card not in self.hand and card not in self.discards)

    @property
    def held(self) -> int:
        return len(self.hand) + self.owed

    def shuffled(self) -> "TwistDeck":
        return TwistDeck(cards=self.cards)
