"""Exact chances, by counting."""

from functools import cache, lru_cache
from itertools import accumulate
from math import comb
from typing import Literal

from rules.buddy.checks import Characters, Difficulty
from rules.buddy.outcome import Pool
from rules.buddy.rolling import pool_for
from rules.buddy.state import Situation, distinct
from rules.buddy.terms import D10, Trait
from rules.core import Model, Question, Who


@cache
def _ways_to_sum(dice: int) -> tuple[int, ...]:
    """How many of the rolls of so many d10 add up to 0, 1, 2 and so on."""
    if dice == 0:
        return (1,)
    running = [0, *accumulate(_ways_to_sum(dice - 1) + (0,) * D10)]
    return tuple(running[total] - running[max(0, total - D10)] for total in range(dice * D10 + 1))


def chance_of_sum(dice: int, at_least: int) -> float:
    rolls: int = D10**dice
    return sum(_ways_to_sum(dice)[max(0, at_least) :]) / rolls


@lru_cache(maxsize=8192)
def _chance_of_score(dice: int, critical_value: int, needed: int) -> float:
    if needed <= 1:
        return 1.0
    plain = min(D10, critical_value - 1) / D10
    without_critical = max(0.0, plain**dice - (min(needed - 1, D10) / D10) ** dice)
    return without_critical + sum(
        comb(dice, criticals)
        * (1 - plain) ** criticals
        * plain ** (dice - criticals)
        * _chance_of_score(criticals, critical_value, needed - D10)
        for criticals in range(1, dice + 1)
        if plain < 1
    )


def chance_of_success(pool: Pool, difficulty: int) -> float:
    # A score of 1 is a fumble, which no modifier saves.
    needed = max(2, difficulty - pool.modifier)
    return _chance_of_score(pool.dice, pool.critical_value, needed) if pool.dice else 0.0


class Prospect(Model):
    character: Who
    dice: int
    chance: float


class Prospects(Model):
    prospects: tuple[Prospect, ...]


class Odds(Question):
    type: Literal["buddy.odds"] = "buddy.odds"
    characters: Characters
    skill: Trait = "will"
    difficulty: Difficulty

    def answer(self, now: Situation) -> Prospects:
        pools = ((c.who, pool_for(now, now.controlled(c.id), self.skill)) for c in distinct(now, self.characters))
        prospects = (Prospect(character=c, dice=p.dice, chance=chance_of_success(p, self.difficulty)) for c, p in pools)
        return Prospects(prospects=tuple(prospects))
