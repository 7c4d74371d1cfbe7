"""What plays a cut-in: the GM, a script's cue, a public line that ends in its name, or one of the game's moments."""

import asyncio
from functools import partial
from typing import Literal

from app.play.change import Change
from app.play.entries import Entry
from app.play.room import Room
from app.play.topics import RoomCommand
from app.render.moments import moment_name
from app.topics.chat.cues import cue
from app.topics.chat.speech import Said
from app.topics.stage.cut_ins import BuiltIn, CutIn, cut_in_of, named
from app.topics.uploads import files
from app.topics.uploads.animations import seconds_of
from app.topics.uploads.holding import UploadId
from rules.core import EVERYONE, GMS_ONLY, Event, Invalid, Missing

# A picture stays for as long as its animation takes, within these.
SHORTEST_SECONDS, LONGEST_SECONDS = 2.5, 15.0


class Played(Event):
    type: Literal["cut_in.played"] = "cut_in.played"
    # Empty for a built-in sound by itself.
    name: str = ""
    picture: UploadId | None = None
    sound: UploadId | None = None
    built_in: BuiltIn | None = None
    animated: bool = False
    # How long its picture stays.
    seconds: float = 0
    # The `seq` of the line or the moment that played it.
    cause: int | None = None


class Play(RoomCommand):
    type: Literal["cut_in.play"] = "cut_in.play"
    by = GMS_ONLY
    cut_in: str

    async def resolve(self, change: Change) -> None:
        await _play(change, cut_in_of(change.room, self.cut_in))


class Sound(RoomCommand):
    type: Literal["cut_in.sound"] = "cut_in.sound"
    by = GMS_ONLY
    built_in: BuiltIn

    async def resolve(self, change: Change) -> None:
        change.tell(EVERYONE, Played(built_in=self.built_in))


@cue("cut-in", "cutin", "컷인", knows=named)
async def _cue_cut_in(change: Change, name: str) -> None:
    if (cut_in := named(change.room, name)) is None:
        raise Missing("script.cue_unknown", name=name)
    await _play(change, cut_in)


async def follow(change: Change) -> None:
    """Each cut-in plays once for a command, even if that knocks out five characters."""
    public = [entry for entry in change.entries if entry.audience.everyone and not _was_secret(entry)]
    ready = [each for each in change.room.all(CutIn) if not each.is_empty] if public else []
    played: set[str] = set()
    for entry in public:
        for cut_in in (*_called_by_line(entry, ready), *_called_by_moment(change.room, entry, ready)):
            if cut_in.id not in played:
                played.add(cut_in.id)
                await _play(change, cut_in, entry.seq)


def _was_secret(entry: Entry) -> bool:
    return isinstance(entry.event, Said) and entry.event.reveals is not None


def _called_by_line(entry: Entry, ready: list[CutIn]) -> list[CutIn]:
    """Speech, or a game's line that has words, such as a gag. Of two names that it ends in, the longer."""
    if not isinstance(text := getattr(entry.event, "text", None), str):
        return []
    called = [each for each in ready if each.by_line and text.casefold().endswith(each.name.casefold())]
    return sorted(called, key=lambda each: -len(each.name))[:1]


def _called_by_moment(room: Room, entry: Entry, ready: list[CutIn]) -> list[CutIn]:
    waiting = [each for each in ready if each.moment]
    name = moment_name(room.game.id, entry) if waiting else None
    return [each for each in waiting if each.moment == name]


async def _play(change: Change, cut_in: CutIn, cause: int | None = None) -> None:
    if cut_in.is_empty:
        raise Invalid("cut_in.empty", name=cut_in.name)
    if not cut_in.played:
        change.put(cut_in := cut_in.but(played=True, seconds=await _length_of(change, cut_in.picture)))
    shown = cut_in.model_dump(include={"name", "picture", "sound", "built_in"})
    seconds = min(max(cut_in.seconds, SHORTEST_SECONDS), LONGEST_SECONDS) if cut_in.picture else 0
    change.tell(EVERYONE, Played(**shown, animated=bool(seconds and cut_in.seconds), seconds=seconds, cause=cause))


async def _length_of(change: Change, picture: str | None) -> float:
    database = change.live.database
    if picture is None or (file := await database.read(partial(files.find, upload=picture))) is None:
        return 0
    content = await database.read(partial(files.content, upload=picture, span=range(file.size)))
    return await asyncio.to_thread(seconds_of, content)
