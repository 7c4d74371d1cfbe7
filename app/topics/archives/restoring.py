"""Opening a new room from an archive.

It is stored a little at a time, so that other rooms get their turns. Nobody sits in it until the last write,
and so nobody can find it before it is whole.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from sqlalchemy import Connection, exists, insert, select, update

from app.clock import now_ms
from app.models.log import EVENTS
from app.models.rooms import ROOMS, SEATS
from app.play import store
from app.play.entries import Entry
from app.play.people import Identity, register
from app.play.purging import STANDING, discard, purge
from app.play.room import Room
from app.play.rooms import Rooms
from app.play.threads import off_the_loop
from app.settings import Settings
from app.storage.database import Work
from app.storage.errors import Unavailable
from app.storage.scratch import scratch_folder
from app.topics.archives import pairs
from app.topics.archives.events import Restored
from app.topics.archives.reading import EVENT_ROWS, Unpacked, unpack
from app.topics.archives.scenarios import Wishes
from app.topics.characters.ownership import enrol
from app.topics.room.seating import require_space
from app.topics.uploads import files
from app.topics.uploads.files import File
from app.topics.uploads.media import Media
from rules.core import GMS

ROWS_AT_ONCE = 500
# The largest is a quarter of a megabyte.
_PARTS_AT_ONCE = 20
# Far longer than the largest archive takes, since another process may be storing one.
ABANDONED_AFTER_MS = 3_600_000
# One at a time, since an archive may take a minute and much memory to check.
_UNPACKER = ThreadPoolExecutor(1, "unpacker")
IS_SEATED = exists().where(SEATS.c.room == ROOMS.c.id, SEATS.c.person.is_not(None))
_UNFINISHED = select(ROOMS.c.id).where(STANDING, ~IS_SEATED)


async def restore(rooms: Rooms, identity: Identity, zipped: IO[bytes]) -> tuple[Room, list[str]]:
    """The new room, and the names of the files that it lacks."""
    unpacked = await open_zip(rooms, identity, zipped, Wishes())
    return unpacked.room, unpacked.missing


async def open_zip(rooms: Rooms, identity: Identity, zipped: IO[bytes], wishes: Wishes) -> Unpacked:
    """An archive, a scenario or a CCFOLIA room, as it has been stored."""
    with scratch_folder() as folder:
        unpacked = await off_the_loop(partial(unpack, zipped, identity.person, folder, wishes), _UNPACKER)
        room = replace(unpacked.room, seq=unpacked.room.seq + 1)
        try:
            for work in _writes(rooms.settings, identity, unpacked._replace(room=room)):
                await rooms.database.write(work)
        except Exception:
            with suppress(Unavailable):
                await rooms.database.write(partial(_give_up, room_id=room.id))
            await purge(rooms.database, room.id)
            raise
    return unpacked._replace(room=room)


def _writes(settings: Settings, identity: Identity, unpacked: Unpacked) -> Iterator[Work[None]]:
    yield _clear_abandoned
    yield partial(_begin, settings=settings, room=unpacked.room)
    parts = store.part_rows(unpacked.room)
    while rows := list(islice(parts, _PARTS_AT_ONCE)):
        yield partial(store.add_parts, rows=rows)
    # Before the log, since they may not fit.
    for file in unpacked.files:
        yield partial(_add_file, file=file, folder=unpacked.folder)
    with (unpacked.folder / EVENT_ROWS).open() as log:
        while lines := list(islice(log, ROWS_AT_ONCE)):
            yield partial(_add_lines, lines=lines)
    yield partial(_finish, identity=identity, unpacked=unpacked)


def _begin(connection: Connection, settings: Settings, room: Room) -> None:
    require_space(connection, settings)
    store.create_without_parts(connection, replace(room, seats=tuple(seat.but(person=None) for seat in room.seats)))
    connection.execute(update(ROOMS).where(ROOMS.c.id == room.id).values(changed_at=now_ms()))


def _add_file(connection: Connection, file: File, folder: Path) -> None:
    content, thumbnail = ((folder / name).read_bytes() for name in (file.id, f"{file.id}.small"))
    files.add(connection, file, Media(file.media_type, content, thumbnail))


def _add_lines(connection: Connection, lines: list[str]) -> None:
    connection.execute(insert(EVENTS), [json.loads(line) for line in lines])


def _finish(connection: Connection, identity: Identity, unpacked: Unpacked) -> None:
    room = unpacked.room
    gm = next(seat for seat in room.seats if seat.person)
    register(connection, identity)
    connection.execute(update(SEATS).where(SEATS.c.room == room.id, SEATS.c.id == gm.id).values(person=gm.person))
    enrol(connection, room, room.state.characters)
    for pair_id, sheet in unpacked.sheets.items():
        pairs.restore(connection, pair_id, sheet)
    restored = unpacked.scenario or Restored(missing=tuple(unpacked.missing))
    store.append(connection, room.id, [Entry(room.seq, restored, GMS, gm.id, room.state.session.number, now_ms())])


def _give_up(connection: Connection, room_id: str) -> None:
    """The last write may have been stored although its answer was lost."""
    if connection.scalar(_UNFINISHED.where(ROOMS.c.id == room_id)):
        discard(connection, room_id)


def _clear_abandoned(connection: Connection) -> None:
    """What a server that stopped halfway has left."""
    for room_id in connection.scalars(_UNFINISHED.where(ROOMS.c.changed_at < now_ms() - ABANDONED_AFTER_MS)).all():
        discard(connection, room_id)
