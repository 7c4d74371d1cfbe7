"""Bringing a database to the schema that this version uses."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Engine

from app.resources import MIGRATIONS


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            _migrate_sqlite(connection)
        else:
            with connection.begin():
                command.upgrade(alembic_config(connection), "head")


def _migrate_sqlite(connection: Connection) -> None:
    # Rebuilding a table with foreign keys on would delete its children. The pragma only works outside a transaction.
    connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            command.upgrade(alembic_config(connection), "head")
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise RuntimeError(f"Migrating would leave a row of {orphan[0]} without its parent.")
    finally:
        connection.connection.cursor().execute("PRAGMA foreign_keys=ON")
