"""Characters on their way in from a file, or out to one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from rules.core.ccfolia import Piece, Reading
from rules.core.model import Model
from rules.core.play import Play
from rules.core.remarks import Remarks
from rules.core.text import Colour, Name, PaletteText

Fields = dict[str, Any]


class Portable(Model):
    """What of a character can be written to a file, bounded as a form bounds it.

    It lists what travels, so ids, owners, pairs and hands cannot come in however a file is edited.
    """

    npc: ClassVar[bool] = False

    name: Name
    colour: Colour = ""
    palette: PaletteText = ""

    def enter(self, play: Play[Any, Any, Any]) -> None:
        """Join the cast as a new character."""
        raise NotImplementedError

    def identity(self, play: Play[Any, Any, Any]) -> Fields:
        """The fields that a character of any game has."""
        own = {"id": play.new_character_id(), "owner": None if self.npc else play.seat.id}
        return own | {name: getattr(self, name) for name in Portable.model_fields}


class ForeignFormat(NamedTuple):
    """Another tool's sheets for this game."""

    name: str
    recognises: Callable[[Fields], bool]
    # Is also told whether to make an NPC.
    read: Callable[[Fields, bool, Remarks], Fields]


@dataclass(frozen=True, kw_only=True)
class Porter:
    # A `Portable`, or a discriminated union of several.
    portable: Any
    # The fields of a character's portable.
    pack: Callable[[Any], Fields]
    # The same from a CCFOLIA piece, for an NPC or not. The name, colour and palette are added to them.
    from_piece: Callable[[Reading, bool], Fields]
    # Labelled with the game's own field names, which are then put into the players' words.
    to_piece: Callable[[Any], Piece]
    foreign: tuple[ForeignFormat, ...] = ()


def copied(source: Model, portable: type[Model], **instead: Any) -> Fields:
    """The fields of a portable, from those of the same name."""
    return {name: getattr(source, name) for name in portable.model_fields.keys() - instead.keys()} | instead
