"""What can be done to a character in any game."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core.commands import Command, GmCommand
from rules.core.events import Event, Who
from rules.core.model import CharacterId, SeatId
from rules.core.play import Play
from rules.core.refusal import Invalid, Refusal
from rules.core.seats import EVERYONE, GMS
from rules.core.state import Character, Extra
from rules.core.text import Line, Name

LARGEST_NUMBER = 999_999_999

SheetNumber = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class CharacterAdded(Event):
    type: Literal["character.added"] = "character.added"
    character: Who
    npc: bool
    backstage: bool = False


class NumberSet(Event):
    type: Literal["character.number_set"] = "character.number_set"
    character: Who
    field: str
    before: int
    after: int


class CharacterRenamed(Event):
    type: Literal["character.renamed"] = "character.renamed"
    character: Who
    before: str
    # A masked NPC has gone back to its true name.
    unmasked: bool = False


class CharacterAssigned(Event):
    type: Literal["character.assigned"] = "character.assigned"
    character: Who
    player: str


class CharacterRemoved(Event):
    type: Literal["character.removed"] = "character.removed"
    character: Who


def introduce(play: Play[Any, Any, Any], character: Character) -> None:
    play.add(character)
    play.tell(EVERYONE, CharacterAdded(character=character.who, npc=character.owner is None))


def withdraw(play: Play[Any, Any, Any], character: Character) -> None:
    let_go_of(play, character)
    play.remove(character)


def let_go_of(play: Play[Any, Any, Any], character: Character) -> None:
    """Take it out of whatever is in play, or refuse. An extra is never in play."""
    if isinstance(character, Extra):
        return
    for step in play.state.pending:
        step.let_go_of(play, character.id)
    if any(step.mentions(character.id) for step in play.state.pending):
        raise Refusal("character.busy", name=character.name)
    play.game.release(play, character)


def set_number(play: Play[Any, Any, Any], character: Character, field: str, value: int) -> None:
    numbers = play.game.numbers(character)
    if field not in numbers:
        raise Invalid("character.no_such_number", name=character.name, field=field)
    audience = GMS if play.game.hides_numbers(character) else EVERYONE
    play.tell(audience, NumberSet(character=character.who, field=field, before=numbers[field], after=value))
    play.game.set_number(play, character, field, value)


def require_within(value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Invalid("character.number_out_of_range", lowest=lowest, highest=highest)


class SetNumber(GmCommand):
    type: Literal["character.set"] = "character.set"
    character: CharacterId
    field: Line
    value: SheetNumber

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        set_number(play, play.character(self.character), self.field, self.value)


class Rename(Command):
    type: Literal["character.rename"] = "character.rename"
    character: CharacterId
    name: Name

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        character = play.controlled_member(self.character)
        renamed = character.but(name=self.name)
        play.put(renamed)
        play.game.renamed(play)
        play.tell(EVERYONE, CharacterRenamed(character=renamed.who, before=character.name))


class Assign(GmCommand):
    """Hand a player character to another seat, as when its player has left."""

    type: Literal["character.assign"] = "character.assign"
    character: CharacterId
    seat: SeatId

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        character, seat = play.character(self.character), play.seat_of(self.seat)
        if character.owner is None:
            raise Refusal("character.is_npc", name=character.name)
        if seat.has_left:
            raise Refusal("seat.cannot_play", name=seat.name)
        if not (player := play.seat_of(character.owner)).removed and player.id != play.seat.id:
            raise Refusal("character.has_player", name=character.name, player=player.name)
        # Or a GM could read a hidden hand by removing its player and taking the character.
        bare = next(each for each in play.game.without_secrets(play.state).characters if each.id == character.id)
        play.put(bare.but(owner=seat.id))
        play.tell(EVERYONE, CharacterAssigned(character=character.who, player=seat.name))


class Remove(Command):
    type: Literal["character.remove"] = "character.remove"
    character: CharacterId

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        character = play.controlled_member(self.character)
        withdraw(play, character)
        play.tell(EVERYONE, CharacterRemoved(character=character.who))
