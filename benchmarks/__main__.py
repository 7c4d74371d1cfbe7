"""Prints the tables of docs/performance.md. Needs Linux, two cores and npm."""

import asyncio
import os
import resource
import tempfile
from collections.abc import Coroutine
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
import uvloop

from benchmarks import crowd, growth, servers, speed
from tests.support.postgresql import Cluster

LONGEST_PART_SECONDS = 900


class Part(StrEnum):
    SPEED = "speed"
    POSTGRESQL = "postgresql"
    GROWTH = "growth"
    CROWD = "crowd"


def main(parts: Annotated[list[Part] | None, typer.Argument(help="All by default.")] = None, repeats: int = 3) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for part in parts or Part:
        # Beside the checkout, since /tmp may be in memory, where a commit costs nothing.
        with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as scratch, ExitStack() as running:
            os.sched_setaffinity(0, servers.CORES)
            measuring = _prepare(part, Path(scratch).resolve(), running, repeats)
            os.sched_setaffinity(0, [servers.LOAD_CORE])
            uvloop.run(asyncio.wait_for(measuring, LONGEST_PART_SECONDS))


def _prepare(part: Part, folder: Path, running: ExitStack, repeats: int) -> Coroutine[Any, Any, None]:
    start = running.enter_context
    match part:
        case Part.SPEED:
            script = servers.install_peer(folder / "peer")
            peers = (servers.relay(), servers.peer(script), servers.peer(script, folder / "matches"))
            return speed.compare([start(each) for each in (servers.madang(folder), *peers)], repeats)
        case Part.POSTGRESQL:
            url, name = start(Cluster(durable=True)).new_database(), "Madang, PostgreSQL, 2 processes"
            server = start(servers.madang(folder, name, tuple(servers.CORES), database_url=url, workers=2))
            return speed.compare([server], repeats)
        case Part.GROWTH:
            return growth.compare(start(servers.madang(folder)), repeats)
        case Part.CROWD:
            metrics_port = servers.free_port()
            return crowd.gather(start(servers.madang(folder, metrics_port=metrics_port)), metrics_port)


typer.run(main)
