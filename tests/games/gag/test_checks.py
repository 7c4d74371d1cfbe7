from fractions import Fraction
from itertools import product

import pytest

from rules.gag.dice import chance_to_pass
from tests.games.gag.troupe import Troupe


@pytest.mark.parametrize(
    ("dice", "success", "successes"),
    [
        ([6, 6, 7, 8], True, 2),
        ([6, 7, 7, 8], False, 1),
        ([1, 7, 8, 9], True, 1),
        ([2, 3, 4, 10], False, 3),
        ([1, 10, 8, 9], False, 1),
        ([1, 10, 2, 9], True, 2),
    ],
)
def test_a_basic_check_of_mind_seven_against_two(troupe, dice, success, successes):
    troupe.call()
    troupe.perform(2, 2)
    troupe.minji.do("gag.roll", dice=dice)
    assert (troupe.gm.last_check.success, troupe.gm.last_check.successes) == (success, successes)


def test_a_room_can_ask_that_the_quota_be_exceeded():
    troupe = Troupe(quota_must_exceed=True)
    troupe.call()
    troupe.perform(1, 1)
    troupe.minji.do("gag.roll", dice=[2, 3])
    assert not troupe.gm.last_check.success


def test_rerolls_cost_stress_until_a_fumble_whose_cost_lands_on_accepting(troupe):
    troupe.call()
    troupe.perform(1, 1)
    troupe.minji.do("gag.roll", dice=[8, 9])
    troupe.minji.do("gag.reroll", dice=[2, 9])
    troupe.minji.do("gag.reroll", dice=[2, 10])
    assert troupe.minji.refused("gag.reroll") == "gag.no_reroll_after_fumble"
    assert troupe.sheet(troupe.hogu).stress == 2
    troupe.minji.do("gag.accept")
    assert troupe.sheet(troupe.hogu).stress == 3


def test_an_empty_pool_fails_with_no_roll_or_reroll(troupe):
    troupe.call()
    troupe.perform(0, 0)
    assert not troupe.gm.last_check.success
    assert troupe.minji.refused("gag.reroll") == "gag.no_reroll_without_dice"


@pytest.mark.parametrize(
    ("first", "second", "successes", "stress"),
    [
        ([2, 3, 9], [2, 8, 9], (2, 1), (0, 1)),
        ([2, 8, 9], [2, 8, 9], (1, 1), (0, 0)),
        ([1, 1, 2], [2, 3, 4], (12, 3), (0, 1)),
        ([2, 3, 10], [2, 3, 9], (1, 2), (2, 0)),
        ([2, 9, 10], [2, 8, 9], (0, 1), (2, 0)),
    ],
)
def test_an_opposed_check(troupe, first, second, successes, stress):
    troupe.gm.do("gag.oppose", character=troupe.hogu, stat="mind", opponent=troupe.foil, opponent_stat="skill")
    for sitter, dice in ((troupe.minji, first), (troupe.doyun, second)):
        troupe.perform(2, 1, by=sitter)
        sitter.do("gag.roll", dice=dice)
    for sitter in troupe.table:
        if sitter.prompt("gag.accept"):
            assert sitter.refused("gag.reroll") == "gag.no_opposed_reroll"
            sitter.do("gag.accept")
    assert tuple(roll.successes for _, roll in troupe.gm.last_check.rolls) == successes
    assert (troupe.sheet(troupe.hogu).stress, troupe.sheet(troupe.foil).stress) == stress


@pytest.mark.parametrize(("pool", "stat", "needed"), [(1, 7, 1), (3, 4, 2), (4, 10, 3), (4, 1, 5), (3, 12, 3)])
def test_the_odds_equal_a_count_of_every_roll(pool, stat, needed):
    def passes(faces):
        ones, tens = faces.count(1), faces.count(10)
        return ones > tens or (ones == tens and sum(f == 1 or (f < stat and f != 10) for f in faces) >= needed)

    counted = sum(map(passes, product(range(1, 11), repeat=pool)))
    assert chance_to_pass(pool, stat, needed) == Fraction(counted, 10**pool)
