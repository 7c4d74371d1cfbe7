"""Twist decks, and the hands drawn from them. No event names a card until it is played."""

from typing import Annotated, Literal

from pydantic import Field

from rules.breach.cards import Card, by_value
from rules.breach.piles import TwistDeck
from rules.breach.sheet import Fated, as_fated
from rules.breach.state import Play, Situation
from rules.core import EVERYONE, CharacterId, Command, Event, GmCommand, Refusal, Who

STARTING_HAND, HAND_LIMIT = 3, 5


class Dealt(Event):
    type: Literal["breach.dealt"] = "breach.dealt"
    character: Who
    count: int


class Drew(Event):
    type: Literal["breach.drew"] = "breach.drew"
    character: Who
    count: int


def drawn(play: Play, twist: TwistDeck, count: int) -> TwistDeck:
    for _ in range(count):
        if not twist.pile:
            twist = twist.but(discards=())
        twist = twist.but(hand=by_value((*twist.hand, play.chance.card(twist.pile))))
    return twist


def deal(play: Play, fated: Fated, count: int) -> None:
    """Up to the limit. Real cards are left for their owner to enter: a refused entry would show what is held."""
    twist = fated.twist
    count = min(count, HAND_LIMIT - twist.held)
    if count > 0:
        twist = twist.but(owed=twist.owed + count) if play.options.table_dice else drawn(play, twist, count)
        play.put(fated.but(twist=twist))
        play.tell(EVERYONE, Dealt(character=fated.who, count=count))


def deal_starting_hand(play: Play, fated: Fated) -> None:
    play.put(fated.but(twist=drawn(play, fated.twist.shuffled(), STARTING_HAND)))
    play.tell(EVERYONE, Dealt(character=fated.who, count=STARTING_HAND))


def spend(play: Play, fated: Fated, card: str) -> None:
    twist = fated.twist
    if card not in twist.hand:
        raise Refusal("breach.card_not_held", card=card)
    hand = tuple(held for held in twist.hand if held != card)
    play.put(fated.but(twist=twist.but(hand=hand, discards=(*twist.discards, card))))


def guard_deal(now: Situation, character: CharacterId) -> Fated:
    now.require_session()
    fated = as_fated(now.character(character))
    if fated.twist.held >= HAND_LIMIT:
        raise Refusal("breach.hand_full", name=fated.name, most=HAND_LIMIT)
    return fated


class Deal(GmCommand):
    type: Literal["breach.deal"] = "breach.deal"
    character: CharacterId
    count: Annotated[int, Field(ge=1, le=HAND_LIMIT)] = 1

    def resolve(self, play: Play) -> None:
        deal(play, guard_deal(play, self.character), self.count)


class Draw(Command):
    type: Literal["breach.draw"] = "breach.draw"
    personal = True
    character: CharacterId

    def resolve(self, play: Play) -> None:
        fated = as_fated(play.owned(self.character))
        if not (owed := fated.twist.owed):
            raise Refusal("breach.nothing_to_draw", name=fated.name)
        play.put(fated.but(twist=drawn(play, fated.twist.but(owed=0), owed)))
        play.tell(EVERYONE, Drew(character=fated.who, count=owed))


class TwistSwapped(Event):
    type: Literal["breach.twist_swapped"] = "breach.twist_swapped"
    character: Who
    remove: str
    add: str


class SwapTwist(GmCommand):
    """The new card takes the old one's place, wherever that is, so the GM learns nothing of the hand."""

    type: Literal["breach.swap_twist"] = "breach.swap_twist"
    character: CharacterId
    remove: Card
    add: Card

    def resolve(self, play: Play) -> None:
        fated = as_fated(play.character(self.character))
        twist = fated.twist
        if self.remove not in twist.cards:
            raise Refusal("breach.not_in_twist_deck", name=fated.name, card=self.remove)
        if self.add in twist.cards:
            raise Refusal("breach.already_in_twist_deck", name=fated.name, card=self.add)
        cards, hand, discards = map(self._swapped, (twist.cards, twist.hand, twist.discards))
        play.put(fated.but(twist=twist.but(cards=by_value(cards), hand=by_value(hand), discards=discards)))
        play.tell(EVERYONE, TwistSwapped(character=fated.who, remove=self.remove, add=self.add))

    def _swapped(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self.add if card == self.remove else card for card in cards)
