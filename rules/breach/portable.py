"""The Fated and NPCs in and out. A twist deck travels as its thirteen cards, never as a hand."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.breach.cards import RANKS, SUITS, Card, by_value, twist_cards
from rules.breach.characters import MOST_ENTRIES, MOST_SKILLS, bring_in
from rules.breach.our_chart import our_chart
from rules.breach.piles import TwistDeck
from rules.breach.pursuits import STARTER_PURSUITS
from rules.breach.sheet import (
    MOST_NUMBER,
    Armor,
    Damage,
    Fated,
    Npc,
    Number,
    Outcome,
    Trigger,
    Weapon,
)
from rules.breach.skills import ASPECTS, MOST_RANK, Aspect, AspectValue, Rank, Skill, skill_named
from rules.breach.state import Play
from rules.breach.upkeep import SEVERITIES, numbers
from rules.core import Model, Name, OptionalLine, introduce, require_distinct
from rules.core.ccfolia import Piece, Reading
from rules.core.porting import Fields, Portable, Porter, copied

# A GM's own pursuits belong to the room.
STARTERS = {pursuit.id: pursuit for pursuit in STARTER_PURSUITS}
# Numbers on a piece that are no skills, since the table works them out.
DERIVED = ("defense", "willpower", "initiative", "ap")


@cache
def _chart_codes() -> frozenset[str]:
    return frozenset(words.code for row in our_chart().rows for words in (row.station, *row.destiny))


class PortableWords(Model):
    code: OptionalLine = ""
    text: OptionalLine = ""

    @field_validator("code")
    @classmethod
    def _on_our_chart(cls, code: str) -> str:
        if code and code not in _chart_codes():
            raise ValueError("not on the chart")
        return code


class PortableDestiny(Model):
    words: PortableWords
    card: Card | None = None
    outcome: Outcome = "open"


class PortableFated(Portable):
    kind: Literal["fated"]
    aspects: dict[Aspect, AspectValue]
    skills: Annotated[dict[Skill, Rank], Field(max_length=MOST_SKILLS)] = Field(default_factory=dict)
    twist: Annotated[tuple[Card, ...], Field(min_length=len(RANKS), max_length=len(RANKS))]
    station: PortableWords | None = None
    destiny: Annotated[tuple[PortableDestiny, ...], Field(max_length=5)] = ()
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=MOST_ENTRIES)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_ENTRIES)] = ()
    armor: Armor = 0
    wounds_taken: Number = 0
    pursuit: Name | None = None
    unlocked: Annotated[tuple[Name, ...], Field(max_length=len(STARTERS))] = ()

    def enter(self, play: Play) -> None:
        for names in (self.twist, (each.name for each in self.triggers), (each.name for each in self.weapons)):
            require_distinct("breach.listed_twice", names)
        worked_out = {
            "aspects": {aspect: self.aspects.get(aspect, 0) for aspect in ASPECTS},
            "skills": {skill: rank for skill, rank in self.skills.items() if rank},
            "twist": TwistDeck(cards=by_value(self.twist)),
            "pursuit": STARTERS.get(self.pursuit or ""),
            "unlocked": [pursuit for pursuit in self.unlocked if pursuit in STARTERS],
        }
        fated = Fated(**self.model_dump() | self.identity(play) | worked_out)
        bring_in(play, fated.but(wounds_taken=min(fated.wounds_taken, fated.max_wounds)))


class PortableNpc(Portable):
    npc = True
    kind: Literal["npc"]
    defense: Number
    attack: Number
    full_wounds: Annotated[int, Field(ge=1, le=MOST_NUMBER)]
    initiative: Number
    damage: Damage
    armor: Armor = 0
    wounds_taken: Number = 0

    def enter(self, play: Play) -> None:
        taken = {"wounds_taken": min(self.wounds_taken, self.full_wounds)}
        introduce(play, Npc(**self.model_dump() | self.identity(play) | taken))


def pack(character: Fated | Npc) -> Fields:
    if isinstance(character, Npc):
        return copied(character, PortableNpc)
    return copied(
        character,
        PortableFated,
        **character.model_dump(include={"station", "destiny", "triggers", "weapons"}),
        twist=character.twist.cards,
        pursuit=character.pursuit.id if character.pursuit and character.pursuit.id in STARTERS else None,
        unlocked=[pursuit for pursuit in character.unlocked if pursuit in STARTERS],
    )


def from_piece(reading: Reading, npc: bool) -> Fields:
    wounds, most = reading.bar("wounds")
    most = reading.numbers("max_wounds").get("max_wounds", most or wounds)
    fields: Fields = {"wounds_taken": max(0, most - wounds) if most and wounds is not None else 0}
    fields |= reading.numbers("armor") | (_npc(reading, most) if npc else _fated(reading))
    reading.without_notes()
    return fields


def _npc(reading: Reading, wounds: int | None) -> Fields:
    reading.remarks.assumed += [] if wounds else ["wounds"]
    return {
        "kind": "npc",
        "full_wounds": wounds or 1,
        "initiative": reading.piece.initiative or 0,
        "damage": tuple(reading.numbers_or(**dict.fromkeys(SEVERITIES, 1)).values()),
    } | reading.numbers_or(defense=0, attack=0) | reading.numbers("initiative")  # fmt: skip


def _fated(reading: Reading) -> Fields:
    aspects, skills = reading.numbers_or(**dict.fromkeys(ASPECTS, 0)), {}
    for value, rank in reading.other_params():
        if 0 <= rank <= MOST_RANK and skill_named(reading.field_of(value.label)) not in DERIVED:
            skills[value.label] = rank
            reading.remaining.remove(value)
    reading.remarks.assumed.append("twist")
    return {"kind": "fated", "aspects": aspects, "skills": skills, "twist": twist_cards(SUITS)}


def to_piece(character: Fated | Npc) -> Piece:
    lasting = {field: value for field, value in numbers(character).items() if field != "ap"}
    return Piece.of(lasting, {"wounds": character.max_wounds}, character.initiative)


PORTER = Porter(
    portable=Annotated[PortableFated | PortableNpc, Field(discriminator="kind")],
    pack=pack,
    from_piece=from_piece,
    to_piece=to_piece,
)
