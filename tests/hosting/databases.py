"""Looking into a database from outside its server."""

from contextlib import contextmanager

from sqlalchemy import select

from app.settings import Settings
from app.storage.engine import open_engine
from app.storage.schema import tables_in


@contextmanager
def connected(data, database_url=""):
    engine = open_engine(Settings(data=data, database_url=database_url))
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def rows_in(data, database_url=""):
    """Of every table, in an order that no collation changes."""
    with connected(data, database_url) as connection:
        read = {table.name: connection.execute(select(table)).mappings() for table in tables_in(connection)}
        return {name: sorted((dict(sorted(row.items())) for row in rows), key=repr) for name, rows in read.items()}
