"""The Crossroads tarot: five cards make a character and foretell its destiny."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from rules.breach.cards import DECK
from rules.breach.characters import Choices, bring_in
from rules.breach.chart import POSITIONS, Omen, Position
from rules.breach.chart_file import chart_in_use
from rules.breach.flips import Lapsed
from rules.breach.piles import TwistDeck
from rules.breach.pursuits import open_to
from rules.breach.sheet import DestinyLine, Fated, Outcome, Pursuit, as_fated, require_distinct_skills
from rules.breach.skills import ASPECTS, MENTAL, MOST_RANK, PHYSICAL, Aspect, AspectValue, Skill
from rules.breach.state import Play, Situation
from rules.core import (
    EVERYONE,
    Answer,
    CharacterId,
    Command,
    Event,
    GmCommand,
    Invalid,
    Missing,
    Model,
    Name,
    Prompt,
    Question,
    Refusal,
    SeatId,
    Step,
    StepId,
    Who,
)


class TurnCardPrompt(Prompt):
    type: str = "breach.turn_card"
    position: Position


class PlacePrompt(Prompt):
    type: str = "breach.place"
    name: str
    physical: tuple[int, ...]
    mental: tuple[int, ...]
    ranks: tuple[int, ...]
    station_skill: str
    pursuits: tuple[Pursuit, ...]


class CardTurned(Event):
    type: Literal["breach.card_turned"] = "breach.card_turned"
    name: str
    omen: Omen


class DestinyRead(Event):
    type: Literal["breach.destiny_read"] = "breach.destiny_read"
    name: str
    destiny: tuple[DestinyLine, ...]


class Reading(Step):
    type: Literal["breach.reading"] = "breach.reading"
    seat: SeatId
    name: str
    omens: tuple[Omen, ...] = ()
    stacks = False
    outlasts_session = True
    in_background = True

    @property
    def complete(self) -> bool:
        return len(self.omens) == len(POSITIONS)

    @property
    def destiny(self) -> tuple[DestinyLine, ...]:
        """Read from the last card back to the first."""
        return tuple(DestinyLine(words=omen.destiny, card=omen.card) for omen in reversed(self.omens))

    @property
    def ranks(self) -> tuple[int, ...]:
        _, _, top, _, bottom = self.omens
        return tuple(sorted(top.numbers + bottom.numbers, reverse=True))

    def with_station(self, skills: dict[str, int]) -> dict[str, int]:
        skill = self.omens[0].skill
        return {**skills, skill: min(MOST_RANK, skills.get(skill, 0) + 1)}

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        if not self.complete:
            yield TurnCardPrompt(step=self.id, seat=self.seat, position=POSITIONS[len(self.omens)])
            return
        centre, left, _, right, _ = self.omens
        yield PlacePrompt(
            step=self.id,
            seat=self.seat,
            name=self.name,
            physical=left.numbers,
            mental=right.numbers,
            ranks=self.ranks,
            station_skill=centre.skill,
            pursuits=open_to(now),
        )

    def turn_card(self, play: Play) -> None:
        turned = [omen.card for omen in self.omens]
        card = play.chance.card([card for card in DECK if card not in turned])
        omen = chart_in_use(play).omen(card, POSITIONS[len(turned)])
        reading = play.advance(self.but(omens=(*self.omens, omen)))
        play.tell(EVERYONE, CardTurned(name=self.name, omen=omen))
        if reading.complete:
            play.tell(EVERYONE, DestinyRead(name=self.name, destiny=reading.destiny))

    def skip(self, play: Play) -> None:
        """A card can be turned for the absent, but nobody places their numbers."""
        if self.complete:
            self.cancel(play)
        else:
            self.turn_card(play)

    def reconsider(self, play: Play) -> None:
        if play.seat_of(self.seat).has_left:
            play.tell(EVERYONE, Lapsed(step=self.type))
            self.cancel(play)


class ReadingBegun(Event):
    type: Literal["breach.reading_begun"] = "breach.reading_begun"
    name: str


def guard_begin(now: Situation) -> None:
    for reading in now.all_pending(Reading):
        if reading.seat == now.seat.id:
            raise Refusal("breach.already_reading", name=reading.name)


class BeginTarot(Command):
    type: Literal["breach.begin_tarot"] = "breach.begin_tarot"
    name: Name

    def resolve(self, play: Play) -> None:
        guard_begin(play)
        play.push(Reading(id=play.new_step_id(), seat=play.seat.id, name=self.name))
        play.tell(EVERYONE, ReadingBegun(name=self.name))


class TurnCard(Answer):
    type: Literal["breach.turn_card"] = "breach.turn_card"

    def resolve(self, play: Play) -> None:
        reading, _ = play.answered(self, Reading)
        reading.turn_card(play)


class Place(Answer, Choices):
    type: Literal["breach.place"] = "breach.place"
    # One for each of the prompt's ranks, in their order.
    skills: Annotated[tuple[Skill, ...], Field(max_length=20)]

    @field_validator("skills", mode="before")
    @classmethod
    def _in_order(cls, skills: Any) -> Any:
        """The page's form names each place, for `AskDerived`."""
        return list(skills.values()) if isinstance(skills, dict) else skills

    def resolve(self, play: Play) -> None:
        reading, dealt = play.answered(self, Reading)
        assert isinstance(dealt, PlacePrompt)
        for aspects, numbers in ((PHYSICAL, dealt.physical), (MENTAL, dealt.mental)):
            if sorted(self.aspects.get(aspect, 0) for aspect in aspects) != sorted(numbers):
                raise Invalid("breach.place_each_number", numbers=", ".join(map(str, numbers)))
        if len(self.skills) != len(dealt.ranks):
            raise Invalid("breach.place_each_rank", count=len(dealt.ranks))
        require_distinct_skills(self.skills)
        play.finish(reading)
        fated = self.fated(play, reading.name, reading.with_station(dict(zip(self.skills, dealt.ranks, strict=True))))
        bring_in(play, fated.but(station=reading.omens[0].station, destiny=reading.destiny))


class Derived(Model):
    defense: int
    willpower: int
    initiative: int
    max_wounds: int


class AskDerived(Question):
    """What the numbers would come to, as far as they are placed."""

    type: Literal["breach.derived"] = "breach.derived"
    step: StepId
    aspects: dict[Aspect, AspectValue] = {}  # noqa: RUF012
    # `at0` for the first rank, and so on: a list would close up the blanks.
    skills: dict[str, Skill] = {}  # noqa: RUF012

    def answer(self, now: Situation) -> Derived:
        reading = next((each for each in now.all_pending(Reading) if each.id == self.step and each.complete), None)
        if reading is None:
            raise Refusal("prompt.stale")
        skills = {skill: rank for place, rank in enumerate(reading.ranks) if (skill := self.skills.get(f"at{place}"))}
        draft = Fated(
            id=CharacterId(""),
            name=reading.name,
            owner=reading.seat,
            aspects={aspect: self.aspects.get(aspect, 0) for aspect in ASPECTS},
            skills=reading.with_station(skills),
            twist=TwistDeck(cards=()),
        )
        return Derived.model_validate(draft, from_attributes=True)


class DestinyMarked(Event):
    type: Literal["breach.destiny_marked"] = "breach.destiny_marked"
    character: Who
    line: DestinyLine


class MarkDestiny(GmCommand):
    type: Literal["breach.mark_destiny"] = "breach.mark_destiny"
    character: CharacterId
    # Counted from 1, as the lines are read.
    line: Annotated[int, Field(ge=1)]
    outcome: Outcome

    def resolve(self, play: Play) -> None:
        fated = as_fated(play.character(self.character))
        destiny = list(fated.destiny)
        if self.line > len(destiny):
            raise Missing("breach.no_such_destiny", name=fated.name)
        marked = destiny[self.line - 1] = destiny[self.line - 1].but(outcome=self.outcome)
        play.put(fated.but(destiny=tuple(destiny)))
        play.tell(EVERYONE, DestinyMarked(character=fated.who, line=marked))
