"""Overeds and enemies in and out. A pair is between two people, so no file carries one: an imprint is a plain Lois."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.buddy import ytsheet
from rules.buddy.character import Character
from rules.buddy.characters import MOST_EXPERIENCE, Create, StartingLois
from rules.buddy.imprint import MOST_LOIS
from rules.buddy.palette import NUMBER_NAMES
from rules.buddy.sheet import HIGHEST_HP, Rate, Sheet
from rules.buddy.state import Play
from rules.buddy.terms import ABILITIES, Skill
from rules.buddy.upkeep import numbers
from rules.buddy.vocabulary import speciality_named
from rules.core.ccfolia import Piece, Reading
from rules.core.porting import Fields, ForeignFormat, Portable, Porter, copied

SPEECH = {"colour", "palette"}


class PortableOvered(Sheet, Portable):
    lois: Annotated[tuple[StartingLois, ...], Field(max_length=MOST_LOIS)] = ()
    hp: Annotated[int, Field(ge=0, le=HIGHEST_HP)] | None = None
    encroachment: Rate | None = None
    experience: Annotated[int, Field(ge=0, le=MOST_EXPERIENCE)] = 0

    def enter(self, play: Play) -> None:
        Create(**self.model_dump(exclude={"kind", *SPEECH}), enemy=self.npc).resolve(play)
        play.put(play.characters[-1].but(**self.model_dump(include=SPEECH)))


class PortablePc(PortableOvered):
    kind: Literal["pc"]


class PortableEnemy(PortableOvered):
    npc = True
    kind: Literal["enemy"]


def pack(character: Character) -> Fields:
    lois = [entry.model_dump(exclude={"imprint"}) for entry in character.lois]
    return copied(character, PortablePc, **character.sheet.model_dump(), lois=lois)


def from_piece(reading: Reading, npc: bool) -> Fields:
    """A piece has one encroachment rate, which between scenarios is the base."""
    hp, max_hp = reading.bar("hp")
    fields: Fields = {"kind": "enemy" if npc else "pc", "hp": hp, "max_hp": max_hp or hp or None}
    fields |= {"action_value": reading.piece.initiative or None} | reading.numbers_or(**dict.fromkeys(ABILITIES, 1))
    fields |= reading.numbers("encroachment", "max_hp", "action_value", "experience", "resurrect_level")
    fields |= reading.numbers_or(base_encroachment=fields.get("encroachment", 0))
    fields["skills"], fields["specialities"] = reading.numbers(*get_args(Skill)), []
    for value, level in reading.other_params():
        if speciality := speciality_named(value.label):
            fields["specialities"].append(speciality | {"level": level})
            reading.remaining.remove(value)
    reading.remarks.assumed += [] if npc else ["impulse", "lois"]
    return ytsheet.with_formulas(fields) | {"notes": reading.notes()}


def to_piece(character: Character) -> Piece:
    sheet = character.sheet
    specialities = {f"{NUMBER_NAMES[each.skill][0]}:{each.name}": each.level for each in sheet.specialities}
    lois = " / ".join(entry.name for entry in character.lois)
    memo = (sheet.code_name, " / ".join(filter(None, (sheet.works, sheet.cover))), " / ".join(sheet.syndromes), lois)
    return Piece.of(
        {field: value for field, value in numbers(character).items() if field != "max_hp"} | specialities,
        {"hp": sheet.full_hp, "encroachment": ""},
        character.action_value,
        "\n".join(filter(None, (*memo, sheet.notes))),
    )


PORTER = Porter(
    portable=Annotated[PortablePc | PortableEnemy, Field(discriminator="kind")],
    pack=pack,
    from_piece=from_piece,
    to_piece=to_piece,
    foreign=(ForeignFormat("ytsheet", ytsheet.recognises, ytsheet.read),),
)
