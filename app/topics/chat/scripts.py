"""Narration that the GM writes beforehand, and sends a line at a time."""

from typing import Annotated, Literal

from pydantic import Field

from app.ids import new_id
from app.play.change import Change
from app.play.room import Member, Part, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import section
from app.topics.characters.backstage import bring_on
from app.topics.characters.portraits import expression_in
from app.topics.chat.cues import cue, cue_in, names_cued
from app.topics.chat.shorthand import SPOKEN as SPOKEN
from app.topics.chat.shorthand import characters_called, speaker_in
from app.topics.chat.speech import Said
from app.topics.chat.voices import colour_of, usual_colour
from rules.core import EVERYONE, GMS_ONLY, CharacterId, Invalid, Missing, Name, Refusal
from rules.core.backstage import reveal
from rules.core.text import is_blank, typed

MOST_SCRIPTS = 50
LONGEST_SCRIPT, LONGEST_LINE = 20_000, 4_000

ScriptId = Annotated[str, typed(64)]


class Script(Part):
    type: Literal["chat.script"] = "chat.script"
    title: str
    lines: tuple[str, ...]
    # The index of the line that is up next, while the script is being read out.
    cue: int | None = None
    # It has its scene's id and title, and is written with the scene.
    of_scene: bool = False
    # Without it, a line in brackets and a closing `@smile` are read out as they stand.
    shorthand: bool = False

    @property
    def has_shorthand(self) -> bool:
        return self.shorthand or self.of_scene

    @property
    def is_at_a_cue(self) -> bool:
        return self.has_shorthand and self.cue is not None and cue_in(self.lines[self.cue]) is not None

    def cued(self, line: int | None) -> "Script":
        return self.but(cue=line if line is not None and line < len(self.lines) else None)


@section
def scripts(source: Source) -> list[Script]:
    return source.all(Script) if source.seat.is_gm else []


def lines_of(text: str) -> tuple[str, ...]:
    lines = tuple(line.strip() for line in text.split("\n") if not is_blank(line))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Invalid("chat.script_line_too_long", number=number, most=LONGEST_LINE)
    if len("\n".join(lines)) > LONGEST_SCRIPT:
        raise Invalid("script.too_long", most=LONGEST_SCRIPT)
    return lines


class Prepare(RoomCommand):
    type: Literal["chat.prepare"] = "chat.prepare"
    by = GMS_ONLY
    # None makes a new one.
    script: ScriptId | None = None
    title: Name
    text: Annotated[str, typed(LONGEST_SCRIPT, multiline=True)]
    shorthand: bool = False

    async def resolve(self, change: Change) -> None:
        if self.script is None and sum(not each.of_scene for each in change.room.all(Script)) >= MOST_SCRIPTS:
            raise Refusal("chat.too_many_scripts", most=MOST_SCRIPTS)
        old = _script(change.room, self.script) if self.script else Script(id=new_id(), title="", lines=())
        change.put(old.but(title=self.title, lines=lines_of(self.text), shorthand=self.shorthand).cued(old.cue))


class Cue(RoomCommand):
    type: Literal["chat.cue"] = "chat.cue"
    by = GMS_ONLY
    script: ScriptId
    # None puts the script away.
    line: Annotated[int, Field(ge=0)] | None = None

    async def resolve(self, change: Change) -> None:
        change.put(_script(change.room, self.script).cued(self.line))


class ReadOut(RoomCommand):
    """Names its line, so that two GMs tapping at once send it once. Prepared text is never rolled."""

    type: Literal["chat.read_out"] = "chat.read_out"
    by = GMS_ONLY
    script: ScriptId
    line: int

    async def resolve(self, change: Change) -> None:
        script = _script(change.room, self.script)
        if self.line != script.cue:
            raise Refusal("chat.not_the_cue")
        change.put(script.cued(self.line + 1))
        line = script.lines[self.line]
        if script.has_shorthand and (perform := cue_in(line)):
            await perform(change)
        else:
            said = _said(change.room, change.actor, line, with_expression=script.has_shorthand)
            if said.character:
                bring_on(change, {said.character.id})
            change.tell(EVERYONE, said)


def _said(room: Room, gm: Member, line: str, *, with_expression: bool) -> Said:
    """`Name: words @smile` is that character's, and any other line the narrator's."""
    character, words = speaker_in(room.state.cast, line)
    if character is None:
        return Said(speaker=gm.name, narration=True, colour=usual_colour(gm.id), text=line)
    text, face = expression_in(room, character.id, words, "") if with_expression else (words, "")
    return Said(speaker=gm.name, character=character.who, expression=face, colour=colour_of(character), text=text)


@cue("enter", "등장", knows=lambda source, name: characters_called(source.situation().state.cast, name))
async def _cue_entrance(change: Change, name: str) -> None:
    if not (called := characters_called(change.room.state.cast, name)):
        raise Missing("script.cue_unknown", name=name)
    if waiting := [each for each in called if each.backstage]:
        with change.playing() as play:
            for npc in waiting:
                reveal(play, npc)


def entrants(room: Room, script: Script) -> tuple[CharacterId, ...]:
    """Whom the script's cues bring on."""
    names = names_cued(_cue_entrance, script.lines)
    return tuple(each.id for name in names for each in characters_called(room.state.cast, name))


class Discard(RoomCommand):
    type: Literal["chat.discard"] = "chat.discard"
    by = GMS_ONLY
    script: ScriptId

    async def resolve(self, change: Change) -> None:
        change.drop(_script(change.room, self.script))


def _script(room: Room, script_id: str) -> Script:
    if (script := room.part(Script, script_id)) is None:
        raise Missing("chat.no_such_script")
    return script
