"""Music apart from scenes: tracks that the GM keeps at hand, and what is playing in place of the scene's."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal

from app.ids import new_id
from app.play.change import Change
from app.play.room import Member, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import section
from app.topics.chat.cues import cue
from app.topics.stage.scenes import Scene
from app.topics.uploads.holding import Holder, UploadId, discard_unheld, require_usable, visible_file
from rules.core import GMS_ONLY, Missing, OptionalLine, Refusal

MOST_TRACKS = 100


class Track(Holder):
    type: Literal["music.track"] = "music.track"
    title: str
    # None if an archive came without the file.
    music: UploadId | None

    def uploads(self) -> Iterable[str | None]:
        return (self.music,)

    def uploads_shown_to(self, seat: Member, room: Room) -> Iterable[str | None]:
        return self.uploads() if seat.is_gm else ()


class ChosenMusic(Holder):
    """It plays until a scene brings music of its own."""

    type: Literal["music.chosen"] = "music.chosen"
    # None is silence.
    music: UploadId | None

    def uploads(self) -> Iterable[str | None]:
        return (self.music,)

    def uploads_shown_to(self, seat: Member, room: Room) -> Iterable[str | None]:
        return self.uploads()


@section
def music(source: Source) -> str | None:
    """The upload that is playing."""
    for chosen in source.all(ChosenMusic):
        return chosen.music
    return next((scene.music for scene in source.all(Scene) if scene.shown), None)


@section
def tracks(source: Source) -> list[Track]:
    return source.all(Track) if source.seat.is_gm else []


class Add(RoomCommand):
    type: Literal["music.add"] = "music.add"
    by = GMS_ONLY
    music: UploadId
    # Left out, it is the file's name.
    title: OptionalLine = ""

    async def resolve(self, change: Change) -> None:
        if len(change.room.all(Track)) >= MOST_TRACKS:
            raise Refusal("music.too_many", most=MOST_TRACKS)
        await require_usable(change, self.music, "music")
        file = await visible_file(change.live, change.actor, self.music)
        change.put(Track(id=new_id(), title=self.title or PurePath(file.name).stem or file.name, music=self.music))


class Remove(RoomCommand):
    type: Literal["music.remove"] = "music.remove"
    by = GMS_ONLY
    track: str

    async def resolve(self, change: Change) -> None:
        if (track := change.room.part(Track, self.track)) is None:
            raise Missing("music.unknown")
        change.drop(track)
        if (chosen := change.room.part(ChosenMusic)) and chosen.music == track.music:
            change.drop(chosen)
        discard_unheld(change)


class Play(RoomCommand):
    """Any music that the GM can fetch, or with none, silence."""

    type: Literal["music.play"] = "music.play"
    by = GMS_ONLY
    music: UploadId | None = None

    async def resolve(self, change: Change) -> None:
        await require_usable(change, self.music, "music")
        _choose(change, self.music)


def _music_of(room: Room | Source, title: str) -> str | None:
    titled: list[Track | Scene] = [*room.all(Track), *room.all(Scene)]
    return next((each.music for each in titled if each.title == title and each.music), None)


@cue("music", "bgm", "음악", "브금", knows=lambda source, title: not title or _music_of(source, title))
async def _cue_music(change: Change, title: str) -> None:
    """By the title of a track or a scene. With none, silence."""
    found = _music_of(change.room, title)
    if title and not found:
        raise Missing("script.cue_unknown", name=title)
    _choose(change, found)


def _choose(change: Change, upload: str | None) -> None:
    change.put(ChosenMusic(music=upload))
    discard_unheld(change)


async def follow(change: Change) -> None:
    if change.room.parts is change.before.parts or (chosen := change.room.part(ChosenMusic)) is None:
        return
    if (brought := _scenes_music(change.room)) and brought != _scenes_music(change.before):
        change.drop(chosen)
        discard_unheld(change)


def _scenes_music(room: Room) -> tuple[str, str] | None:
    return next(((scene.id, scene.music) for scene in room.all(Scene) if scene.shown and scene.music), None)
