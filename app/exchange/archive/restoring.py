"""Opening a new room from an archive, in one transaction."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from sqlalchemy import Connection, insert

from app.clock import now_ms
from app.exchange.archive import pairs
from app.exchange.archive.reading import EVENT_ROWS, Unpacked, unpack
from app.keeping.following import enrol
from app.models.log import EVENTS
from app.play import store
from app.play.entries import Entry
from app.play.people import Identity, register
from app.play.room import Room
from app.play.rooms import Rooms
from app.play.seating import require_space
from app.settings import Settings
from app.topics.archives import Restored
from app.uploads import files
from app.uploads.media import Media
from rules.core import GMS

ROWS_AT_ONCE = 2000
# One at a time, since an archive may take a minute and much memory to check.
_UNPACKER = ThreadPoolExecutor(1, "unpacker")


async def restore(rooms: Rooms, identity: Identity, zipped: IO[bytes]) -> tuple[Room, list[str]]:
    """The new room, and the names of the files that it lacks."""
    with TemporaryDirectory(prefix="madang-") as folder:
        loop = asyncio.get_running_loop()
        unpacked = await loop.run_in_executor(_UNPACKER, unpack, zipped, identity.person, Path(folder))
        room = await rooms.database.write(
            partial(_store, settings=rooms.settings, identity=identity, unpacked=unpacked)
        )
    return room, unpacked.missing


def _store(connection: Connection, settings: Settings, identity: Identity, unpacked: Unpacked) -> Room:
    room, folder = replace(unpacked.room, seq=unpacked.room.seq + 1), unpacked.folder
    require_space(connection, settings)
    register(connection, identity)
    store.create(connection, room)
    with (folder / EVENT_ROWS).open() as lines:
        while rows := [json.loads(line) for line in islice(lines, ROWS_AT_ONCE)]:
            connection.execute(insert(EVENTS), rows)
    for file in unpacked.files:
        content, thumbnail = ((folder / name).read_bytes() for name in (file.id, f"{file.id}.small"))
        files.add(connection, file, Media(file.media_type, content, thumbnail))
    enrol(connection, room, room.state.characters)
    for pair_id, sheet in unpacked.sheets.items():
        pairs.restore(connection, pair_id, sheet)
    gm = next(seat for seat in room.seats if seat.person)
    restored = Restored(missing=tuple(unpacked.missing))
    store.append(connection, room.id, [Entry(room.seq, restored, GMS, gm.id, room.state.session.number, now_ms())])
    return room
