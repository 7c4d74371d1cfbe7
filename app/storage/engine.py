"""Connecting to SQLite or PostgreSQL, so that both behave alike."""

import sqlite3

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url

from app.settings import Settings

SQLITE_FILE = "madang.sqlite3"


def open_engine(settings: Settings) -> Engine:
    if settings.database_url:
        url = make_url(settings.database_url).set(drivername="postgresql+psycopg")
        return create_engine(url, pool_pre_ping=True)
    settings.data.mkdir(parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(settings.data / SQLITE_FILE)))
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def for_reading(engine: Engine) -> Engine:
    """Each transaction sees one moment, however many statements it runs."""
    if engine.dialect.name == "sqlite":
        return engine.execution_options(sqlite_begin="BEGIN")
    return engine.execution_options(isolation_level="REPEATABLE READ")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver would otherwise open transactions late, and never for reads or DDL.
    connection.isolation_level = None
    for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("sqlite_begin", "BEGIN IMMEDIATE"))
