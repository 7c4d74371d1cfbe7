"""Actions a second at saturation, and latency at an evening's pace. The contenders take turns."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from statistics import median, quantiles

from benchmarks.report import show, spread
from benchmarks.servers import Contender
from benchmarks.table import Table

ROOMS, PACE = 50, 100
WARM_UP_SECONDS, SATURATED_SECONDS, PACED_SECONDS = 5, 5, 10


async def compare(contenders: Sequence[Contender], repeats: int) -> None:
    rates, loads, medians, tails = (defaultdict[str, list[float]](list) for _ in range(4))
    for contender in contenders:
        async with _tables(contender) as tables:
            await saturate(tables, WARM_UP_SECONDS)
    for _ in range(repeats):
        for contender in contenders:
            # New rooms each time, since a FlatFile match slows as its log grows.
            async with _tables(contender) as tables:
                latencies = await _at_a_pace(tables)
                medians[contender.name].append(1000 * median(latencies))
                tails[contender.name].append(1000 * quantiles(latencies, n=100)[98])
                began, spent = time.perf_counter(), time.process_time()
                rates[contender.name].append(await saturate(tables, SATURATED_SECONDS))
                loads[contender.name].append((time.process_time() - spent) / (time.perf_counter() - began))
    show(
        ("", "Actions/s at saturation", f"p50 at {PACE}/s, ms", f"p99 at {PACE}/s, ms", "The load's own core"),
        (
            (name, spread(rates[name]), spread(medians[name], 1), spread(tails[name], 1), f"{max(loads[name]):.0%}")
            for name in rates
        ),
    )


@asynccontextmanager
async def _tables(contender: Contender) -> AsyncIterator[list[Table]]:
    tables = [contender.table(contender.port, seed) for seed in range(ROOMS)]
    await asyncio.gather(*(table.open() for table in tables))
    # Let presence settle, and start each room at a different point of its round.
    await asyncio.sleep(0.5)
    for number, table in enumerate(tables):
        for _ in range(number % 18):
            await table.act()
    yield tables
    for table in tables:
        table.close()
    await asyncio.sleep(1.5)


async def saturate(tables: Sequence[Table], seconds: float) -> float:
    """Every room acts again as soon as its last action has arrived everywhere."""
    began = time.perf_counter()

    async def play(table: Table) -> int:
        actions = 0
        while time.perf_counter() - began < seconds:
            await table.act()
            actions += 1
        return actions

    return sum(await asyncio.gather(*map(play, tables))) / (time.perf_counter() - began)


async def _at_a_pace(tables: Sequence[Table]) -> list[float]:
    """Actions fall due at random. One that must wait for its room's last counts that wait too."""
    rng, latencies, turns = random.Random(0), [], [asyncio.Lock() for _ in tables]

    async def act_at(due: float, room: int) -> None:
        await asyncio.sleep(due)
        fell_due = time.perf_counter()
        async with turns[room]:
            waited = time.perf_counter() - fell_due
            latencies.append(waited + await tables[room].act())

    schedule = [(rng.uniform(0, PACED_SECONDS), rng.randrange(len(tables))) for _ in range(PACE * PACED_SECONDS)]
    await asyncio.gather(*(act_at(due, room) for due, room in schedule))
    return latencies
