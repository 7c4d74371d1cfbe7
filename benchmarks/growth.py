"""What a long log and a large cast add to the cost of an action, and of opening the room."""

import asyncio
import time
from collections import defaultdict
from statistics import fmean, median

from benchmarks.madang import MadangTable
from benchmarks.report import show, spread
from benchmarks.servers import Contender
from benchmarks.table import GM, LINE

SHORT_LOG, LONG_LOG = 100, 100_000
ACTIONS, OPENINGS = 180, 20
BASE = f"{SHORT_LOG} lines, 5 characters"


async def compare(server: Contender, repeats: int) -> None:
    long = await _room(server, LONG_LOG)
    actions, openings = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for _ in range(2 * repeats + 1):
        rooms = {
            BASE: await _room(server, SHORT_LOG),
            f"{LONG_LOG:,} lines": long,
            "50 characters, 45 of them NPCs": await _room(server, SHORT_LOG, npcs=45),
        }
        for name, table in rooms.items():
            # The same kind of line must fill the first page of each.
            await _fill(table, SHORT_LOG)
            openings[name].append(1000 * median([await _open_page(table) for _ in range(OPENINGS)]))
            await table.connect()
            await asyncio.sleep(0.2)
            actions[name].append(1000 * fmean([await table.act() for _ in range(ACTIONS)]))
            table.close()

    def against_base(runs: dict[str, list[float]], name: str) -> tuple[str, str]:
        return spread(runs[name], 2), f"{median(runs[name]) / median(runs[BASE]):.2f}×"

    rows = ((name, *against_base(actions, name), *against_base(openings, name)) for name in actions)
    show(("Room", "An action, ms", "Ratio", "Opening it, ms", "Ratio"), rows)


async def _room(server: Contender, lines: int, npcs: int = 0) -> MadangTable:
    table = MadangTable(server.port, seed=0, npcs=npcs)
    await table.seat_everyone()
    await _fill(table, lines - SHORT_LOG)
    return table


async def _fill(table: MadangTable, lines: int) -> None:
    for _ in range(lines):
        said = await table.command(GM, "chat.say", text=LINE)
        table.cursors = [said["seq"]] * len(table.cursors)


async def _open_page(table: MadangTable) -> float:
    began = time.perf_counter()
    await table.browsers[1].request("GET", f"/rooms/{table.id}")
    return time.perf_counter() - began
