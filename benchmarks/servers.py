"""Starting the contenders, each on the server's core."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.madang import MadangTable
from benchmarks.peer import PeerTable
from benchmarks.relay import RelayTable
from benchmarks.table import Table

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]


@dataclass(frozen=True)
class Contender:
    name: str
    port: int
    pid: int
    table: Callable[[int, int], Table]

    def resident_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def madang(
    data: Path, name: str = "Madang", cores: tuple[int, ...] = (SERVER_CORE,), **more: object
) -> Iterator[Contender]:
    settings = {"data": data, "port": (port := free_port()), "rate_limits": "off", **more}
    environment = {f"MADANG_{key.upper()}": str(value) for key, value in settings.items()}
    with _running([sys.executable, "-m", "app", "serve"], port, environment, cores) as pid:
        yield Contender(name, port, pid, MadangTable)


@contextmanager
def relay() -> Iterator[Contender]:
    flags = ["--port", str(port := free_port()), "--log-level", "warning", "--ws-per-message-deflate", "false"]
    with _running([sys.executable, "-m", "uvicorn", "benchmarks.relay:app", *flags], port, {}) as pid:
        yield Contender("bare FastAPI relay", port, pid, RelayTable)


def install_peer(folder: Path) -> Path:
    shutil.copytree(Path(__file__).with_name("boardgame"), folder)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    return folder / "server.js"


@contextmanager
def peer(script: Path, store: Path | None = None) -> Iterator[Contender]:
    command = ["node", str(script), str(port := free_port()), *([str(store)] if store else [])]
    with _running(command, port, {"NODE_ENV": "production"}) as pid:
        yield Contender(f"boardgame.io, {'FlatFile' if store else 'in memory'}", port, pid, PeerTable)


@contextmanager
def _running(
    command: list[str], port: int, environment: dict[str, str], cores: tuple[int, ...] = (SERVER_CORE,)
) -> Iterator[int]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MADANG_")}
    pinned = ["taskset", "--cpu-list", ",".join(map(str, cores)), *command]
    process = subprocess.Popen(pinned, env=inherited | environment, stdout=subprocess.DEVNULL, start_new_session=True)
    try:
        _wait_for(port, process)
        yield process.pid
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError(f"{process.args!r} did not start.")
