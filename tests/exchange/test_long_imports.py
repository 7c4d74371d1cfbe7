"""An import leaves other rooms their turn, and is whole or absent. It runs in this process, to be stopped at will."""

import asyncio
from contextlib import asynccontextmanager
from io import BytesIO

import pytest
from sqlalchemy import func, select

from app.hosting.housekeeping import Housekeeping
from app.hosting.rooms import survey
from app.models import all_tables
from app.play.people import newcomer
from app.play.rooms import Rooms
from app.settings import Settings
from app.storage.database import Database
from app.storage.engine import open_engine
from app.storage.migrations import migrate
from app.topics.archives import restoring
from app.topics.room.seating import rooms_of
from rules.core import Refusal
from tests.exchange.zips import archive_of
from tests.support.client import Room
from tests.support.loop import run
from tests.support.media import upload

LINES = 12


@pytest.fixture(scope="module")
def archive(shared_server):
    gm = Room(shared_server, "free").gm
    gm.do("portrait.set", character=gm.create("free.create", "서윤"), upload=upload(gm, "portrait"))
    for number in range(LINES - 1):
        gm.do("chat.say", text=f"줄 {number}")
    return archive_of(gm)


@pytest.fixture
def empty_server(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(restoring, "ROWS_AT_ONCE", 4)
    settings = Settings(data=tmp_path, database_url=database_url)

    @asynccontextmanager
    async def opened():
        migrate(engine := open_engine(settings), tmp_path / "backups")
        database = Database(engine)
        try:
            yield Rooms(database, settings)
        finally:
            await database.close()

    return opened


def count_rows(connection):
    tables = all_tables().tables
    counts = {name: connection.scalar(select(func.count()).select_from(table)) for name, table in tables.items()}
    return {name: count for name, count in counts.items() if count}


def test_others_write_between_its_lines_and_nobody_finds_it_before_it_is_whole(empty_server, archive):
    async def watch():
        async with empty_server() as rooms:
            importer, seen, write = newcomer(), [], rooms.database.write

            async def write_and_let_another(work):
                await write(work)
                seen.append(((await write(count_rows)).get("event", 0), len(await rooms_of(rooms, importer.people))))

            rooms.database.write = write_and_let_another
            await restoring.restore(rooms, importer, BytesIO(archive))
            return list(dict.fromkeys(seen))

    assert run(watch()) == [(0, 0), (4, 0), (8, 0), (LINES, 0), (LINES + 1, 1)]


def test_a_refusal_at_the_very_end_leaves_nothing(empty_server, archive, monkeypatch):
    def refuse(*_):
        raise Refusal("room.busy")

    async def fail():
        async with empty_server() as rooms:
            with pytest.raises(Refusal):
                await restoring.restore(rooms, newcomer(), BytesIO(archive))
            return await rooms.database.read(count_rows)

    monkeypatch.setattr(restoring, "enrol", refuse)
    assert run(fail()) == {}


def test_what_a_stopped_server_left_is_cleared_by_a_later_import(empty_server, archive, monkeypatch):
    async def rooms_after_each_import():
        async with empty_server() as rooms:
            write, found = rooms.database.write, []

            async def stop_halfway(work):
                await write(work)
                if "event" in await write(count_rows):
                    raise asyncio.CancelledError

            rooms.database.write = stop_halfway
            with pytest.raises(asyncio.CancelledError):
                await restoring.restore(rooms, newcomer(), BytesIO(archive))
            rooms.database.write = write
            assert await survey(rooms) == []
            for patience in (restoring.ABANDONED_AFTER_MS, 0):
                monkeypatch.setattr(restoring, "ABANDONED_AFTER_MS", patience)
                await restoring.restore(rooms, newcomer(), BytesIO(archive))
                await Housekeeping(rooms).reclaim_space()
                counts = await write(count_rows)
                found.append((counts["room"], counts["upload"], counts["event"]))
            return found

    assert run(rooms_after_each_import()) == [(2, 2, 4 + LINES + 1), (2, 2, 2 * (LINES + 1))]
