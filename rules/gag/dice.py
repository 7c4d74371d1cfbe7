"""How a pool of d10 is read."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from pydantic import Field

from rules.core import Chance, Model

LARGEST_POOL = 8
CRITICAL, FUMBLE = 1, 10
GAMBLE_SUCCEEDS_UP_TO = 5


def pool_for(points: int) -> int:
    return min(points, LARGEST_POOL)


def succeeds(face: int, stat: int) -> bool:
    """Strictly below the stat. A 1 always does, and a 10 never."""
    return face == CRITICAL or face < min(stat, FUMBLE)


def net_of(faces: Sequence[int]) -> int:
    """Criticals and fumbles cancel one for one: above zero is a net critical, below it a net fumble."""
    return faces.count(CRITICAL) - faces.count(FUMBLE)


def passes(successes: int, net: int, needed: int) -> bool:
    return net > 0 or (net == 0 and successes >= needed)


def scaled(successes: int, net: int) -> int:
    """In an opposed check, successes double for each net critical and halve for each net fumble."""
    return successes << net if net >= 0 else successes >> -net


class Face(Model):
    value: int
    success: bool


class Roll(Model):
    stat: int
    dice: tuple[Face, ...] = ()
    gamble: tuple[Face, ...] = ()
    strike: int = 0
    net: int = 0
    successes: int = Field(default=0, description="After doubling or halving, and with the extra successes.")


def roll(chance: Chance, pool: int, stat: int, *, opposed: bool, gamble: int = 0, strike: int = 0) -> Roll:
    faces = chance.dice(pool, 10)
    dice = tuple(Face(value=face, success=succeeds(face, stat)) for face in faces)
    gambled = tuple(Face(value=face, success=face <= GAMBLE_SUCCEEDS_UP_TO) for face in chance.dice(gamble, 10))
    hits, net = sum(die.success for die in dice), net_of(faces)
    extra = sum(die.success for die in gambled) + strike
    successes = (scaled(hits, net) if opposed else hits) + extra
    return Roll(stat=stat, dice=dice, gamble=gambled, strike=strike, net=net, successes=successes)


def chance_to_pass(pool: int, stat: int, needed: int) -> Fraction:
    """Net criticals and net fumbles are equally likely, so only the rolls where they cancel need counting."""
    plain = range(CRITICAL + 1, FUMBLE)
    hits = sum(succeeds(face, stat) for face in plain)
    even = passing = 0
    for pairs in range(pool // 2 + 1):
        places, rest = comb(pool, pairs) * comb(pool - pairs, pairs), pool - 2 * pairs
        enough = range(max(0, needed - pairs), rest + 1)
        even += places * len(plain) ** rest
        passing += places * sum(comb(rest, n) * hits**n * (len(plain) - hits) ** (rest - n) for n in enough)
    return Fraction((10**pool - even) // 2 + passing, 10**pool)


@lru_cache(maxsize=1024)
def chance_with_gamble(pool: int, stat: int, needed: int, gamble: int) -> Fraction:
    """A gamble die succeeds on half its faces, and each that does is one success fewer to find in the pool."""
    ways = (comb(gamble, won) * chance_to_pass(pool, stat, needed - won) for won in range(gamble + 1))
    return sum(ways, Fraction()) * Fraction(1, 2) ** gamble
