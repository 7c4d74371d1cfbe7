"""Dice that are counted instead of summed: `B`, `R`, `U` and the tallies."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from rules.core import Chance, Invalid
from rules.dice.cup import require_throwable
from rules.dice.roll import Result, Throw, listed
from rules.dice.terms import Target, signed

MOST_TALLY_SIDES = 20


class Pool(NamedTuple):
    size: int
    sides: int


def count(chance: Chance, pools: Sequence[Pool], target: Target | None) -> Result:
    throws = [_judged(chance, pool, target) for pool in pools]
    return Result(
        notation=f"({_written(pools, 'B')}{target or ''})",
        working=listed(face for throw in throws for face in throw.faces),
        kind="successes" if target else "faces",
        value=_successes(throws) if target else None,
        throws=tuple(throws),
    )


def reroll(chance: Chance, pools: Sequence[Pool], again: Target, target: Target | None) -> Result:
    """Each die that meets `again` earns one more die."""
    assert again.number is not None
    for _, sides in pools:
        # Any comparison that some face escapes is escaped at an end, or at the number itself.
        if all(again.met_by(face) for face in (1, sides, min(max(again.number, 1), sides))):
            raise Invalid("dice.endless", sides=sides)
    throws, waiting = [], deque(pools)
    while waiting:
        throws.append(throw := _judged(chance, waiting.popleft(), target))
        if earned := sum(1 for face in throw.faces if again.met_by(face)):
            waiting.append(Pool(earned, throw.sides))
    condition = again.number if target and target.comparison == again.comparison else again
    return Result(
        notation=f"({_written(pools, 'R')}[{condition}]{target or ''})",
        working=" + ".join(listed(throw.faces) for throw in throws),
        kind="successes",
        value=_successes(throws) if target else 0,
        throws=tuple(throws),
    )


def open_ended(chance: Chance, pools: Sequence[Pool], threshold: int, modifier: int, target: Target | None) -> Result:
    """A die at or over the threshold is thrown again and added to itself."""
    if threshold <= 1:
        raise Invalid("dice.endless", sides=pools[0].sides)
    chains = [_chain(chance, pool.sides, threshold) for pool in pools for _ in range(pool.size)]
    sums = [sum(chain.faces) for chain in chains]
    shown = (f"{sum(faces)}[{listed(faces)}]" if len(faces) > 1 else faces[0] for faces in (c.faces for c in chains))
    result = Result(
        notation=f"({_written(pools, 'U')}[{threshold}]{signed(modifier)}{target or ''})",
        working=listed(shown) + signed(modifier),
    )
    if target is None:
        total = sum(sums) + modifier
        answer = f"{max(sums, default=0) + modifier}/{total}"
        return result.but(kind="highest", value=total, answer=answer, throws=tuple(chains))
    hits = [bool(target.met_by(each + modifier)) for each in sums]
    throws = (c if hit else c.but(ignored=tuple(range(len(c.faces)))) for c, hit in zip(chains, hits, strict=True))
    return result.but(kind="successes", value=sum(hits), throws=tuple(throws))


def tally(chance: Chance, pool: Pool, letters: str) -> Result:
    """`TZ` also lists the faces that never came up."""
    if pool.size < 1:
        raise Invalid("dice.nothing_to_tally")
    if not 1 <= pool.sides <= MOST_TALLY_SIDES:
        raise Invalid("dice.sides_out_of_range", sides=pool.sides, most=MOST_TALLY_SIDES)
    faces = chance.dice(*pool)
    times = Counter(faces)
    shown = range(1, pool.sides + 1) if letters == "TZ" else sorted(times)
    return Result(
        notation=f"({_written([pool], letters)})",
        working=listed(faces),
        kind="tally",
        answer=", ".join(f"[{face}]×{times[face]}" for face in shown),
        throws=(Throw(sides=pool.sides, faces=faces),),
    )


def checked(size: int, sides: int) -> Pool:
    require_throwable(size, sides)
    return Pool(size, sides)


def _chain(chance: Chance, sides: int, threshold: int) -> Throw:
    faces = [chance.die(sides)]
    while faces[-1] >= threshold:
        faces.append(chance.die(sides))
    return Throw(sides=sides, faces=tuple(faces))


def _judged(chance: Chance, pool: Pool, target: Target | None) -> Throw:
    faces = chance.dice(*pool)
    missed = tuple(n for n, face in enumerate(faces) if target and not target.met_by(face))
    return Throw(sides=pool.sides, faces=faces, ignored=missed)


def _successes(throws: Sequence[Throw]) -> int:
    return sum(len(throw.faces) - len(throw.ignored) for throw in throws)


def _written(pools: Sequence[Pool], letters: str) -> str:
    return "+".join(f"{size}{letters}{sides}" for size, sides in pools)
