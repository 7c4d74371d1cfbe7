"""Calling a duel, and the answers that only a duel asks for."""

from typing import Annotated, Literal

from pydantic import Field

from rules.breach.cards import Card, Played, Suit
from rules.breach.duel import Duel, require_free
from rules.breach.fate import Modifiers
from rules.breach.hands import spend
from rules.breach.sheet import MOST_NUMBER, Fated, Trigger, as_fated
from rules.breach.skills import OptionalSkill, Stat
from rules.breach.standing import Side, Standing
from rules.breach.state import Play, Situation
from rules.core import (
    EVERYONE,
    Answer,
    CharacterId,
    Event,
    GmCommand,
    Invalid,
    Model,
    OptionalLine,
    OptionalName,
    Refusal,
    Who,
)
from rules.core.play import MOST_CHARACTERS

Target = Annotated[int, Field(ge=0, le=MOST_NUMBER)]


class Terms(Model):
    """Who duels, and with what."""

    character: CharacterId
    aspect: Stat
    skill: OptionalSkill | None = None
    plus: Modifiers = 0
    minus: Modifiers = 0

    def side(self, now: Situation) -> Side:
        return Side.of(as_fated(now.character(self.character)), self.aspect, self.skill or "", self.plus, self.minus)


class Called(Event):
    type: Literal["breach.called"] = "breach.called"
    duel: Standing


def guard_call(now: Situation, character: CharacterId) -> Fated:
    now.require_session()
    fated = as_fated(now.character(character))
    require_free(now, fated)
    return fated


def _open(play: Play, terms: list[Terms], target: int | None, reason: str, must_flip: bool) -> None:
    for each in terms:
        guard_call(play, each.character)
    step = play.new_step_id()
    standing = Standing(id=step, sides=tuple(each.side(play) for each in terms), target=target, reason=reason)
    play.push(Duel(id=step, standing=standing, must_flip=must_flip))
    play.tell(EVERYONE, Called(duel=standing))


class Challenge(Terms):
    target: Target
    # Bars assuming 10.
    must_flip: bool = False
    # Others who each have a duel of their own, on the same terms.
    also: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_CHARACTERS)] = ()

    @property
    def for_each(self) -> list[Terms]:
        return [self.but(character=character) for character in dict.fromkeys((self.character, *self.also))]


class Call(GmCommand, Challenge):
    type: Literal["breach.call"] = "breach.call"
    reason: OptionalLine = ""

    def resolve(self, play: Play) -> None:
        for terms in self.for_each:
            _open(play, [terms], self.target, self.reason, self.must_flip)


class Oppose(GmCommand):
    type: Literal["breach.oppose"] = "breach.oppose"
    aggressor: Terms
    defender: Terms
    reason: OptionalLine = ""
    must_flip: bool = False

    def resolve(self, play: Play) -> None:
        if self.aggressor.character == self.defender.character:
            raise Invalid("breach.against_oneself")
        _open(play, [self.aggressor, self.defender], None, self.reason, self.must_flip)


def _own_sides(now: Situation) -> list[tuple[Duel, Side]]:
    sides = ((duel, side) for duel in now.all_pending(Duel) for side in duel.standing.sides)
    return [(duel, side) for duel, side in sides if now.character(side.character.id).owner == now.seat.id]


class AssumedTen(Event):
    type: Literal["breach.assumed_ten"] = "breach.assumed_ten"
    side: Side


class AssumeTen(Answer):
    type: Literal["breach.assume_ten"] = "breach.assume_ten"
    suit: Suit

    def resolve(self, play: Play) -> None:
        bars = [duel.bar_to_assuming(play, side) for duel, side in _own_sides(play) if not (side.flipped or side.kept)]
        if bars and bars[0] and all(bars):
            raise bars[0]
        duel, prompt = play.answered(self, Duel)
        side = duel.standing.side_of(prompt.about).but(kept=Played.of(f"10{self.suit}"), assumed=True)
        play.tell(EVERYONE, AssumedTen(side=side))
        duel.go_on(play, side)


class Cheated(Event):
    type: Literal["breach.cheated"] = "breach.cheated"
    side: Side


class Cheat(Answer):
    type: Literal["breach.cheat"] = "breach.cheat"
    personal = True
    card: Card
    # For a red joker.
    suit: Suit | None = None

    def resolve(self, play: Play) -> None:
        if not any(prompt.type == self.type and prompt.is_for(play.seat) for _, prompt in play.asked()):
            _say_why_not(play)
        duel, prompt = play.answered(self, Duel)
        spend(play, as_fated(play.character(prompt.about.id)), self.card)
        side = duel.standing.side_of(prompt.about).but(cheated=Played.of(self.card, self.suit))
        play.tell(EVERYONE, Cheated(side=side))
        duel.go_on(play, side)


def _say_why_not(now: Situation) -> None:
    """A duel that cannot be cheated is over at once, so the reason is in the last one."""
    owned = {character.id for character in now.characters if character.owner == now.seat.id}
    last = now.table.last_check.duel.sides if now.table.last_check else ()
    for side in [side for _, side in _own_sides(now)] or [side for side in last if side.character.id in owned]:
        match side.cheat_bar:
            case "black_joker":
                raise Refusal("breach.no_cheat_black_joker")
            case "minus":
                raise Refusal("breach.no_cheat_with_minus")
            case "unskilled":
                raise Refusal("breach.no_cheat_unskilled")


class Accepted(Event):
    type: Literal["breach.accepted"] = "breach.accepted"
    character: Who


class Accept(Answer):
    type: Literal["breach.accept"] = "breach.accept"

    def resolve(self, play: Play) -> None:
        duel, prompt = play.answered(self, Duel)
        play.tell(EVERYONE, Accepted(character=prompt.about))
        duel.go_on(play, duel.standing.side_of(prompt.about))


class Triggered(Event):
    type: Literal["breach.triggered"] = "breach.triggered"
    character: Who
    # None when the player passed.
    trigger: Trigger | None


class Fire(Answer):
    type: Literal["breach.trigger"] = "breach.trigger"
    name: OptionalName | None = None

    def resolve(self, play: Play) -> None:
        duel, prompt = play.answered(self, Duel)
        side = duel.standing.side_of(prompt.about)
        trigger = next((trigger for trigger in duel.triggers(play, side) if trigger.name == self.name), None)
        if self.name and trigger is None:
            raise Refusal("breach.trigger_does_not_match", trigger=self.name)
        play.tell(EVERYONE, Triggered(character=prompt.about, trigger=trigger))
        duel.go_on(play, side.but(trigger=self.name or None))
