"""Scenes, which the GM prepares in private and shows one at a time: scenery, music, cast, script and clues."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from app.ids import new_id
from app.play.change import Change
from app.play.room import Member, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import page_section, section
from app.topics.chat.cues import cue
from app.topics.chat.scripts import LONGEST_SCRIPT, Script, entrants, lines_of
from app.topics.room.undo import events_undone
from app.topics.stage.clues import MOST_CLUES, Clue, ClueId, clue_in, put_on_board
from app.topics.stage.ordering import Ordered, Place, in_order, last_position, move
from app.topics.uploads.holding import Holder, UploadId, discard_unheld, require_usable
from rules.core import EVERYONE, GMS_ONLY, CharacterId, Event, Line, Missing, OptionalLine, Refusal
from rules.core.backstage import reveal, send_back
from rules.core.play import MOST_CHARACTERS
from rules.core.text import typed

MOST_SCENES = 200

_ScriptText = Annotated[str, typed(LONGEST_SCRIPT, multiline=True, optional=True)]


class Scene(Holder, Ordered):
    """Its script is the `Script` that has its id."""

    type: Literal["scene"] = "scene"
    title: str
    background: UploadId | None = None
    music: UploadId | None = None
    # A map is shown whole, under the same pieces on every screen. Other backgrounds fill the stage.
    is_map: bool = False
    shown: bool = False
    cast: tuple[CharacterId, ...] = ()
    clues: tuple[str, ...] = ()
    # Made up on the spot. Unless the GM edits it, it is no part of the scenario, and later ones take its place.
    improvised: bool = False

    def uploads(self) -> Iterable[str | None]:
        return self.background, self.music

    def uploads_shown_to(self, seat: Member, room: Room) -> Iterable[str | None]:
        return self.uploads() if self.shown or seat.is_gm else ()


@section
def scene(source: Source) -> Scene | None:
    """What everyone sees of the scene that is shown."""
    return next((each.but(cast=(), clues=(), position=0) for each in source.all(Scene) if each.shown), None)


@section
def scenes(source: Source) -> list[Scene]:
    return in_order(source.all(Scene)) if source.seat.is_gm else []


@page_section
def next_scene(source: Source) -> Scene | None:
    return _next(source.all(Scene)) if source.seat.is_gm else None


def _next(all_scenes: list[Scene]) -> Scene | None:
    """The prepared scene after the one that is shown, or the first if none is."""
    ordered = in_order(all_scenes)
    start = next((place for place, each in enumerate(ordered, 1) if each.shown), 0)
    return next((each for each in ordered[start:] if not each.improvised), None)


class Draft(RoomCommand):
    by = GMS_ONLY
    title: Line
    background: UploadId | None = None
    music: UploadId | None = None
    is_map: bool = False
    # Each of these three stays as it is when it is left out.
    cast: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_CHARACTERS)] | None = None
    clues: Annotated[tuple[ClueId, ...], Field(max_length=MOST_CLUES)] | None = None
    lines: Annotated[tuple[_ScriptText, ...], Field(max_length=2_000)] | None = None

    async def write(self, change: Change, onto: Scene) -> None:
        await require_usable(change, self.background, "picture")
        await require_usable(change, self.music, "music")
        written = onto.but(title=self.title, background=self.background, music=self.music, is_map=self.is_map)
        if self.cast is not None:
            written = written.but(cast=tuple(_npc(change, each) for each in dict.fromkeys(self.cast)))
        if self.clues is not None:
            written = written.but(clues=tuple(clue_in(change.room, each).id for each in dict.fromkeys(self.clues)))
        change.put(written)
        _write_script(change, written, self.lines)
        discard_unheld(change)


class Create(Draft):
    type: Literal["scene.create"] = "scene.create"

    async def resolve(self, change: Change) -> None:
        await self.write(change, _new_scene(change.room, self.title))


class Edit(Draft):
    type: Literal["scene.edit"] = "scene.edit"
    scene: str

    async def resolve(self, change: Change) -> None:
        await self.write(change, _scene(change.room, self.scene).but(improvised=False))


class Move(RoomCommand):
    type: Literal["scene.move"] = "scene.move"
    by = GMS_ONLY
    scene: str
    to: Place

    async def resolve(self, change: Change) -> None:
        move(change, _scene(change.room, self.scene), self.to)


class Delete(RoomCommand):
    type: Literal["scene.delete"] = "scene.delete"
    by = GMS_ONLY
    scene: str

    async def resolve(self, change: Change) -> None:
        change.drop(unwanted := _scene(change.room, self.scene))
        _write_script(change, unwanted, ())
        discard_unheld(change)


class Shown(Event):
    type: Literal["scene.shown"] = "scene.shown"
    title: str
    # For exported logs. The scene may have another by then, which nobody has been shown.
    background: UploadId | None = None
    # The scene that it replaced, which undo shows again.
    previous: str | None = None
    # The game has opened a scene of its own, whose line has the title.
    in_rules: bool = False


class Show(RoomCommand):
    """With a title in place of a scene, it makes one up on the spot. With neither, it clears the stage."""

    type: Literal["scene.show"] = "scene.show"
    by = GMS_ONLY
    scene: str | None = None
    title: OptionalLine = ""
    # Given, even empty, a game whose rules have scenes opens one too, with these fields for its command.
    rules: dict[str, Any] | None = None

    async def resolve(self, change: Change) -> None:
        if self.scene:
            show(change, _scene(change.room, self.scene), self.rules)
        elif self.title:
            for earlier in change.room.all(Scene):
                if earlier.improvised and not earlier.shown:
                    change.drop(earlier)
            change.put(improvised := _new_scene(change.room, self.title).but(improvised=True))
            show(change, improvised, self.rules)
        else:
            _put_up(change, None)


class ClearCast(RoomCommand):
    """Send every NPC backstage, but for those that the rules are waiting on."""

    type: Literal["scene.clear_cast"] = "scene.clear_cast"
    by = GMS_ONLY

    async def resolve(self, change: Change) -> None:
        _change_cast(change, tuple(each.id for each in change.room.state.cast), ())
        if not change.entries:
            raise Refusal("scene.nobody_can_go")


def show(change: Change, chosen: Scene, rules: dict[str, Any] | None = None) -> None:
    room, previous = change.room, _current(change.room)
    opening = None if rules is None else room.game.open_scene(room.situation(change.actor), chosen.title, rules)
    if chosen.shown and opening is None:
        return
    _put_up(change, chosen.id)
    shown = Shown(title=chosen.title, background=chosen.background, previous=previous.id if previous else None)
    change.tell(EVERYONE, shown.but(in_rules=opening is not None))
    if opening:
        change.decide(opening)
    _change_cast(change, _brought_on_by(room, previous) if previous else (), chosen.cast)
    for each in chosen.clues:
        if clue := change.room.part(Clue, each):
            put_on_board(change, clue)
    if script := change.room.part(Script, chosen.id):
        change.put(script.cued(0))


def _titled(room: Room | Source, title: str) -> Scene | None:
    return next((each for each in in_order(room.all(Scene)) if each.title == title), None)


@cue(
    "next scene",
    "다음 장면",
    "다음 씬",
    "scene",
    "장면",
    "씬",
    knows=lambda source, title: not title or _titled(source, title),
)
async def _cue_scene(change: Change, title: str) -> None:
    chosen = _titled(change.room, title) if title else _next(change.room.all(Scene))
    if chosen is None:
        raise Missing("script.cue_unknown", name=title) if title else Refusal("scene.none_next")
    show(change, chosen, rules={})


async def follow(change: Change) -> None:
    """Undoing what a scene did to the game takes the scene down with it."""
    for event in events_undone(change):
        current = _current(change.room)
        if isinstance(event, Shown) and current and current.title == event.title:
            _put_up(change, event.previous)


def _put_up(change: Change, scene_id: str | None) -> None:
    for each in change.room.all(Scene):
        if each.shown != (each.id == scene_id):
            change.put(each.but(shown=not each.shown))
            if script := change.room.part(Script, each.id):
                change.put(script.cued(None))


def _brought_on_by(room: Room, shown: Scene) -> tuple[CharacterId, ...]:
    script = room.part(Script, shown.id)
    return shown.cast + (entrants(room, script) if script else ())


def _change_cast(change: Change, old: tuple[CharacterId, ...], new: tuple[CharacterId, ...]) -> None:
    """Whoever the rules are still busy with stays on."""
    state = change.room.state
    coming = [npc for npc in state.cast if npc.id in new and npc.backstage]
    done = [npc for npc in state.cast if npc.id in old and npc.id not in new and not (npc.backstage or npc.owner)]
    going = [npc for npc in done if not any(step.mentions(npc.id) for step in state.pending)]
    if coming or going:
        with change.playing() as play:
            for npc in going:
                send_back(play, npc)
            for npc in coming:
                reveal(play, npc)


def _write_script(change: Change, of: Scene, lines: tuple[str, ...] | None) -> None:
    old = change.room.part(Script, of.id) or Script(id=of.id, title="", lines=(), of_scene=True)
    new = old.but(title=of.title, lines=old.lines if lines is None else lines_of("\n".join(lines)))
    if new.lines:
        change.put(new.cued(old.cue))
    else:
        change.drop(old)


def _new_scene(room: Room, title: str) -> Scene:
    if len(room.all(Scene)) >= MOST_SCENES:
        raise Refusal("scene.too_many", most=MOST_SCENES)
    return Scene(id=new_id(), title=title, position=last_position(room, Scene))


def _npc(change: Change, character_id: CharacterId) -> CharacterId:
    character = change.room.situation(change.actor).cast_member(character_id)
    if character.owner is not None:
        raise Refusal("backstage.not_an_npc", name=character.name)
    return character.id


def _current(room: Room) -> Scene | None:
    return next((each for each in room.all(Scene) if each.shown), None)


def _scene(room: Room, scene_id: str) -> Scene:
    if (found := room.part(Scene, scene_id)) is None:
        raise Missing("scene.unknown")
    return found
