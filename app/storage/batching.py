"""Statements that can wait until just before the commit, so that a batch of writes runs each of them once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Executable

_PUT_OFF = "madang.put_off"


@contextmanager
def batching(connection: Connection) -> Iterator[None]:
    # Kept, since a connection that has been lost raises when asked for it again.
    info = connection.info
    info[_PUT_OFF] = put_off = defaultdict[Executable, list[dict[str, Any]]](list)
    try:
        yield
    finally:
        info.pop(_PUT_OFF, None)
    for statement, rows in put_off.items():
        connection.execute(statement, rows)


def execute_last(connection: Connection, statement: Executable, rows: Iterable[dict[str, Any]]) -> None:
    """Only for rows that nothing else in the transaction reads or writes."""
    for row in rows:
        connection.info[_PUT_OFF][statement].append(row)
