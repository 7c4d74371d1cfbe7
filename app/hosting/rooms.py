"""The host's view of the rooms: what each takes up, and archiving and deleting them while a server runs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, LargeBinary, Table, cast, func, select

from app.models.log import COMMANDS, EVENTS
from app.models.publications import PUBLICATIONS
from app.models.rooms import PARTS, ROOMS
from app.models.uploads import UPLOADS
from app.play.change import Change
from app.play.purging import STANDING
from app.play.rooms import Rooms
from app.settings import Settings
from app.storage import space
from app.storage.database import Database
from app.storage.engine import is_sqlite, open_engine
from app.storage.errors import CannotProceed
from app.storage.schema import revision_of, revisions
from app.storage.scratch import whole_file
from app.topics.archives.packing import pack
from app.topics.archives.reading import is_within_limits
from app.topics.archives.restoring import IS_SEATED
from app.topics.room.practising import not_practice
from rules.core import Chance, Missing


class RoomUse(NamedTuple):
    id: str
    name: str
    game: str
    changed_at: int
    # In bytes: its uploads and published logs, and then its log, state and undo.
    files: int
    text: int

    @property
    def size(self) -> int:
        return self.files + self.text


class Kept(Exception):
    """Why a room was not deleted."""


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Rooms]:
    database = Database(open_engine(settings))
    try:
        if await database.read(revision_of) != revisions()[-1]:
            raise CannotProceed("The database is new, or is from an older Madang. Start this version's server first.")
        yield Rooms(database, settings)
    finally:
        await database.close()


async def survey(rooms: Rooms) -> list[RoomUse]:
    """Practice tables and unfinished imports are left out, since the server clears them away."""
    return await rooms.database.read(_survey)


async def archive_and_delete(rooms: Rooms, listed: RoomUse, folder: Path) -> Path:
    """Gives the archive, which is on the disk before anything is deleted. A room that has been used since is kept."""
    try:
        live = await rooms.get(listed.id)
        room, file = live.room, folder / f"{listed.id}.madang.zip"
        gm = next(seat for seat in room.members if seat.is_gm)
        with whole_file(file) as output:
            async for chunk in pack(rooms.database, room, gm):
                output.write(chunk)
        if not is_within_limits(file):
            raise Kept(f"its archive, {file}, is too large to be imported again")

        async def make() -> Change:
            changed_at = await rooms.database.read(partial(_changed_at, room_id=room.id))
            if live.room.seq != room.seq or changed_at not in (listed.changed_at, None):
                file.unlink()
                raise Kept("it has been used since it was listed")
            change = Change(live, gm, Chance())
            change.deletes_room = True
            return change

        await live.change(make)
    except Missing:
        raise Kept("somebody else has just deleted it") from None
    await space.shrink(rooms.database)
    return file


def _changed_at(connection: Connection, room_id: str) -> int | None:
    changed_at: int | None = connection.scalar(select(ROOMS.c.changed_at).where(ROOMS.c.id == room_id, STANDING))
    return changed_at


def _survey(connection: Connection) -> list[RoomUse]:
    def bytes_in(text: ColumnElement[str]) -> ColumnElement[int]:
        return func.length(cast(text, LargeBinary)) if is_sqlite(connection) else func.octet_length(text)

    files = _total(UPLOADS, UPLOADS.c.size) + _total(PUBLICATIONS, PUBLICATIONS.c.size)
    text = (
        _total(EVENTS, bytes_in(EVENTS.c.body))
        + _total(PARTS, bytes_in(PARTS.c.body))
        + _total(COMMANDS, bytes_in(COMMANDS.c.undo))
    )
    query = select(ROOMS.c.id, ROOMS.c.name, ROOMS.c.game, ROOMS.c.changed_at, files, text)
    return [RoomUse(*row) for row in connection.execute(query.where(STANDING, IS_SEATED, not_practice(ROOMS.c.id)))]


def _total(table: Table, size: ColumnElement[int]) -> ColumnElement[int]:
    # PostgreSQL would give a decimal.
    total = select(func.coalesce(func.sum(size), 0)).where(table.c.room == ROOMS.c.id).scalar_subquery()
    return cast(total, BigInteger)
