"""What the GM sees while setting a target number: exact odds from the fate deck, never from the hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Literal

from rules.breach.cards import BLACK_JOKER, RED_JOKER, VALUES
from rules.breach.decks import deck_for, fate_deck
from rules.breach.duels import Target, Terms
from rules.breach.fate import best_keepable, cards_to_flip
from rules.breach.piles import FateDeck
from rules.breach.standing import CheatBar
from rules.breach.state import Situation
from rules.core import GMS_ONLY, Model, Question


def chance_of_keeping(needed: int, deck: FateDeck, fate: int) -> Fraction:
    """That the best card which may be kept is worth `needed` or more."""
    count, certain, pile = cards_to_flip(fate), tuple[str, ...](), deck.pile
    if len(pile) < count:
        certain, pile = pile, deck.discards
    drawn = count - len(certain)
    flips = _flips(pile, drawn, needed)
    good = sum(ways for cards, ways in flips if VALUES[best_keepable(certain + cards, fate)] >= needed)
    return Fraction(good, comb(len(pile), drawn) or 1)


def _flips(pile: Sequence[str], count: int, needed: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each kind of flip, with the ways it can come. Jokers aside, a card is only high enough or not."""
    kinds: dict[str | bool, list[str]] = defaultdict(list)
    for card in pile:
        kinds[card if card in (RED_JOKER, BLACK_JOKER) else VALUES[card] >= needed].append(card)
    sizes = {cards[0]: len(cards) for cards in kinds.values()}
    for cards in combinations_with_replacement(sizes, count):
        yield cards, prod(comb(sizes[card], times) for card, times in Counter(cards).items())


class Odds(Model):
    success: float
    # The lowest card that succeeds.
    needed: int
    fate: int
    cards_left: int
    may_assume_ten: bool
    cheat_bar: CheatBar | None


class AskOdds(Question, Terms):
    type: Literal["breach.odds"] = "breach.odds"
    by = GMS_ONLY
    target: Target
    must_flip: bool = False

    def answer(self, now: Situation) -> Odds:
        side = self.side(now)
        deck, needed = fate_deck(now, deck_for(now, self.character)), self.target - side.base
        return Odds(
            success=float(chance_of_keeping(needed, deck, side.fate)),
            needed=needed,
            fate=side.fate,
            cards_left=len(deck.pile),
            may_assume_ten=not (now.table.drama or self.must_flip or side.fate < 0),
            cheat_bar=side.cheat_bar,
        )
