"""What the GM sees while setting a target number: exact odds from the fate deck, never from the hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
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
from rules.core import GMS_ONLY, Model, Question, Who


def chance_of_keeping(needed: int, deck: FateDeck, fate: int) -> Fraction:
    """That the best card which may be kept is worth `needed` or more."""
    flips = _flips(deck, fate, needed)
    return sum((chance for cards, chance in flips if VALUES[best_keepable(cards, fate)] >= needed), Fraction())


def chance_of_beating(lead: int, deck: FateDeck, fate: int, rival_deck: FateDeck | None, rival_fate: int) -> Fraction:
    """That an aggressor who starts `lead` ahead at least ties. With no `rival_deck`, both flip from the one."""
    total = Fraction()
    for value in set(VALUES.values()):
        needed = value - lead
        for cards, chance in _flips(rival_deck or deck, rival_fate, value, value + 1, needed):
            if VALUES[best_keepable(cards, rival_fate)] == value:
                left = deck if rival_deck else deck.but(discards=deck.discards + cards)
                total += chance * chance_of_keeping(needed, left, fate)
    return total


def _flips(deck: FateDeck, fate: int, *thresholds: int) -> Iterator[tuple[tuple[str, ...], Fraction]]:
    """One flip of each kind, with its chance. Jokers aside, cards that reach the same thresholds are alike."""
    count, certain, pile = cards_to_flip(fate), tuple[str, ...](), deck.pile
    if len(pile) < count:
        count, certain, pile = count - len(pile), pile, deck.discards
    kinds: dict[str | int, list[str]] = defaultdict(list)
    for card in pile:
        kinds[card if card in (RED_JOKER, BLACK_JOKER) else sum(VALUES[card] >= each for each in thresholds)].append(
            card
        )
    for drawn in map(Counter, combinations_with_replacement(kinds, count)):
        if ways := prod(comb(len(kinds[kind]), times) for kind, times in drawn.items()):
            cards = (card for kind, times in drawn.items() for card in kinds[kind][:times])
            yield (*certain, *cards), Fraction(ways, comb(len(pile), count))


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


class OpposedOdds(Model):
    aggressor: Who
    # None when a shared deck will run out between them, since it then matters who flips first.
    success: float | None


class AskOpposedOdds(Question):
    type: Literal["breach.opposed_odds"] = "breach.opposed_odds"
    by = GMS_ONLY
    aggressor: Terms
    defender: Terms

    def answer(self, now: Situation) -> OpposedOdds:
        ours, theirs = sides = self.aggressor.side(now), self.defender.side(now)
        deck, rival_deck = (fate_deck(now, deck_for(now, side.character.id)) for side in sides)
        shared = now.options.shared_fate_deck
        if shared and len(deck.pile) < sum(cards_to_flip(side.fate) for side in sides):
            return OpposedOdds(aggressor=ours.character, success=None)
        chance = chance_of_beating(
            ours.base - theirs.base, deck, ours.fate, None if shared else rival_deck, theirs.fate
        )
        return OpposedOdds(aggressor=ours.character, success=float(chance))
