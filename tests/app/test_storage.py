import asyncio
from functools import partial

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, insert, select, update
from sqlalchemy.exc import IntegrityError

from app.models import all_tables
from app.models.people import PEOPLE
from app.models.rooms import PARTS
from app.play import formats, store
from app.play.people import People, newcomer, register
from app.settings import Settings
from app.storage.database import Database
from app.storage.engine import open_engine
from app.storage.migrations import migrate
from rules.core import Missing
from rules.registry import GAMES
from tests.support.loop import run
from tests.support.pages import room_of
from tests.support.players import random_play


@pytest.fixture
def engine(tmp_path, database_url):
    migrate(engine := open_engine(Settings(data=tmp_path, database_url=database_url)), tmp_path / "backups")
    yield engine
    engine.dispose()


def test_the_migrations_make_the_tables_that_the_models_describe(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_a_failed_write_takes_none_of_its_batch_with_it(engine):
    async def write_together():
        database = Database(engine)
        rows = ({"id": name, "created_at": 0} for name in ("a", "a", "b"))
        writes = (database.write(lambda on, row=row: on.execute(insert(PEOPLE), row).rowcount) for row in rows)
        results = await asyncio.gather(*writes, return_exceptions=True)
        stored = await database.read(lambda on: sorted(on.scalars(select(PEOPLE.c.id))))
        await database.close()
        return [type(result) for result in results], stored

    assert run(write_together()) == ([int, IntegrityError, int], ["a", "b"])


def test_a_room_read_again_shares_the_parts_that_nobody_changed(engine):
    room = room_of(table := list(random_play("gag", seed=3, steps=20))[-1])
    first, second, *_ = table.state.characters
    with engine.begin() as connection:
        connection.execute(insert(PEOPLE), [{"id": seat.person, "created_at": 0} for seat in room.seats])
        store.create(connection, room)
        connection.execute(
            update(PARTS).where(PARTS.c.id == second.id).values(body=formats.encode(second.but(name="새 이름")))
        )
        again = store.load(connection, room.id, room)
    assert again.state.characters[0] is first
    assert again.state.characters[1] == second.but(name="새 이름")


def test_stored_json_is_upgraded_from_the_format_it_was_written_in(monkeypatch):
    written_in = formats.current_format()
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, lambda game, kind, data: {"number": data["count"]}])
    assert formats.decode_part(GAMES["gag"], "session", written_in, '{"count": 3}').number == 3
    assert formats.decode_part(GAMES["gag"], "session", written_in + 1, '{"number": 4}').number == 4
    with pytest.raises(ValueError, match="reads formats up to"):
        formats.decode_part(GAMES["gag"], "session", written_in + 2, "{}")


def test_a_write_that_meets_a_dead_connection_is_made_on_a_new_one(postgresql, tmp_path):
    migrate(engine := open_engine(Settings(database_url=(url := postgresql.new_database()))), tmp_path)
    with psycopg.connect(url, autocommit=True) as connection:
        ours = "application_name = 'madang' AND datname = current_database()"
        assert connection.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}").rowcount

    async def write():
        database = Database(engine)
        await database.write(lambda on: on.execute(insert(PEOPLE), {"id": "a", "created_at": 0}))
        stored = await database.read(lambda on: list(on.scalars(select(PEOPLE.c.id))))
        await database.close()
        return stored

    assert run(write()) == ["a"]


def test_a_transfer_link_that_another_process_spends_meanwhile_is_refused(postgresql, tmp_path):
    migrate(engine := open_engine(Settings(database_url=(url := postgresql.new_database()))), tmp_path)

    def spend_it_first(_connection, _cursor, statement, *_):
        if statement.startswith("DELETE"):
            with psycopg.connect(url, autocommit=True) as other:
                other.execute("DELETE FROM credential WHERE kind = 'transfer'")

    async def redeem():
        people, identity = People(database := Database(engine)), newcomer()
        await database.write(partial(register, identity=identity))
        link = await people.issue_link(identity, "transfer")
        event.listen(engine, "before_cursor_execute", spend_it_first)
        try:
            await people.redeem(link, None)
        finally:
            await database.close()

    with pytest.raises(Missing, match=r"link\.unknown"):
        run(redeem())
