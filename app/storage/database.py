"""Reads on any thread, and writes on one, which commits together all that arrived while it was busy."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine

from app.storage.engine import for_reading

T = TypeVar("T")
Work = Callable[[Connection], T]


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._reading = for_reading(engine)
        self._readers = ThreadPoolExecutor(4, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    @property
    def shared(self) -> bool:
        """Whether other processes may be writing to it too."""
        return self.engine.dialect.name != "sqlite"

    async def read(self, work: Work[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, work)

    async def write(self, work: Work[T]) -> T:
        """Returns once the work is durable. It may run again after a rollback, so it must only touch the database."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return await done

    async def close(self) -> None:
        if self._draining is not None:
            await self._draining
        self._readers.shutdown()
        self._writer.shutdown()
        self.engine.dispose()

    def _read(self, work: Work[T]) -> T:
        with self._reading.begin() as connection:
            return work(connection)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            results = await loop.run_in_executor(self._writer, self._commit, [work for work, _ in batch])
            for (_, done), result in zip(batch, results, strict=True):
                if done.cancelled():
                    continue
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)
        self._draining = None

    def _commit(self, batch: list[Work[Any]]) -> list[Any]:
        try:
            with self.engine.begin() as connection:
                return [work(connection) for work in batch]
        except Exception as failure:
            # One failure must not take its neighbours with it.
            return [failure] if len(batch) == 1 else [self._commit([work])[0] for work in batch]
