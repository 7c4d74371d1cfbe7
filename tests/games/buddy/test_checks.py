import itertools
from functools import cache
from itertools import product
from math import comb
from types import SimpleNamespace

import pytest

from rules.buddy.odds import chance_of_success, chance_of_sum
from rules.buddy.rolling import pool_for
from tests.games.buddy.player import overed
from tests.support.pages import text_of


@pytest.mark.parametrize(
    ("fields", "dice", "total", "success"),
    [
        ({"difficulty": 11}, [2, 7, 3], 11, True),
        ({"difficulty": 12}, [2, 7, 3], 11, False),
        ({}, [10, 10, 3, 10, 2, 6], 30, None),
        ({"difficulty": 1}, [1, 1, 1], 0, False),
        ({"extra_dice": -3}, [], 0, False),
        ({"critical_shift": 1, "modifier": 2}, [10, 1, 1], 16, None),
        ({"critical_shift": -20}, [2, 1, 1, 1], 15, None),
    ],
)
def test_a_check_rolls_the_ability_and_adds_the_skill(night, fields, dice, total, success):
    night.minji.do("buddy.check", character=night.a, skill="melee", dice=dice, **fields)
    assert (night.gm.last_check.total, night.gm.last_check.success) == (total, success)


def test_a_called_check_adds_the_encroachment_bonus_and_the_speciality(night):
    c = overed(night.minji, "하람", specialities=[{"skill": "info", "name": "UGN", "level": 3}], encroachment=80)
    night.gm.do("buddy.call", characters=[c], skill="info:UGN", difficulty=8)
    assert night.minji.prompt("buddy.roll").pool.dice == 4
    night.minji.do("buddy.roll", dice=[1, 2, 3, 5])
    assert (night.gm.last_check.total, night.gm.last_check.success) == (8, True)


def test_a_called_check_shows_the_dice_that_a_combo_would_roll(night):
    keen = {"name": "매의 눈", "skill": "perception", "cost": 3, "tiers": [{"dice": 4, "critical": 8}]}
    c = overed(night.minji, "하람", combos=[keen])
    night.gm.do("buddy.call", characters=[c], skill="perception")
    prompt = night.minji.prompt("buddy.roll")
    dice = prompt.pool.dice + 4
    assert f"매의 눈 {dice}DX@8 · 침식률 +3%" in text_of(night.table, night.minji)
    night.minji.do("buddy.roll", combo="매의 눈", dice=[2] * dice)
    assert night.gm.last_check.pool == prompt.with_combos[0].pool


def test_modifiers_last_until_the_scene_changes(night):
    night.minji.do("buddy.modify", character=night.a, modifiers={"dice": 1, "result": 2})
    night.minji.do("buddy.check", character=night.a, skill="mind", dice=[3, 4])
    assert night.gm.last_check.total == 6
    night.gm.do("buddy.new_scene")
    assert night.sheet().modifiers.dice == 0


@pytest.mark.parametrize(("face", "defender_wins"), [(6, True), (5, False)])
def test_an_opposed_tie_goes_to_the_defender(night, face, defender_wins):
    night.gm.do("buddy.oppose", character=night.a, skill="negotiation", defender=night.b, defender_skill="will")
    night.minji.do("buddy.roll", dice=[6, 2])
    night.doyun.do("buddy.roll", dice=[face])
    assert night.gm.last_check.success is defender_wins


@pytest.mark.parametrize(("face", "statuses"), [(9, ()), (8, ("berserk",))])
def test_an_impulse_check_adds_2d10_either_way_and_failure_gives_berserk(night, face, statuses):
    night.gm.do("buddy.impulse_check", characters=[night.a], difficulty=9)
    night.minji.do("buddy.roll", dice=[face, 3, 4])
    assert (night.sheet().statuses, night.sheet().encroachment) == (statuses, 39)


def test_checks_need_an_open_session(night):
    night.gm.do("session.end")
    assert night.minji.refused("buddy.check", character=night.a, skill="melee") == "session.not_open"
    assert night.gm.refused("buddy.impulse_check", characters=[night.a]) == "session.not_open"


def test_the_chance_of_a_sum_is_the_share_of_rolls_that_reach_it():
    sums = [sum(faces) for faces in itertools.product(range(1, 11), repeat=3)]
    for needed in range(-1, 33):
        assert chance_of_sum(3, needed) == sum(total >= needed for total in sums) / 1000


@pytest.mark.parametrize(
    ("dice", "critical", "modifier", "difficulty", "chance"),
    [
        (1, 10, 0, 9, 0.2),
        (2, 10, 0, 9, 0.36),
        (1, 10, 0, 11, 0.1),
        (1, 10, 0, 15, 0.06),
        (1, 8, 0, 9, 0.3),
        (1, 8, 0, 21, 0.09),
        (2, 10, 20, 5, 0.99),
        (2, 11, 0, 11, 0),
        (2, 11, 0, 10, 0.19),
        (0, 10, 20, 1, 0),
    ],
)
def test_the_chance_of_a_check_counts_criticals_and_fumbles(night, dice, critical, modifier, difficulty, chance):
    pool = pool_for(night.gm.now, night.gm.now.character(night.a), "mind")
    pool = pool.but(ability_dice=dice, critical_value=critical, modifier=modifier)
    assert chance_of_success(pool, difficulty) == pytest.approx(chance)


def test_the_gm_is_told_each_characters_odds(night):
    night.set(night.b, encroachment=60)
    answer = night.gm.ask("buddy.odds", characters=[night.a, night.b], difficulty=9)
    assert [prospect.chance for prospect in answer.prospects] == pytest.approx([0.2, 0.36])


@pytest.mark.parametrize("critical", [2, 7, 10, 11])
def test_the_chance_of_a_check_agrees_with_rolling_wave_by_wave(critical):
    @cache
    def by_waves(dice, needed):
        if needed <= 1:
            return 1
        plain = (critical - 1) / 10
        no_critical = max(0, plain**dice - (min(needed - 1, 10) / 10) ** dice)
        ways = ((n, comb(dice, n) * (1 - plain) ** n * plain ** (dice - n)) for n in range(1, dice + 1))
        return no_critical + sum(chance * by_waves(n, needed - 10) for n, chance in ways)

    for dice, needed in product((1, 3, 8), range(2, 45)):
        chance = chance_of_success(SimpleNamespace(dice=dice, critical_value=critical, modifier=0), needed)
        assert chance == pytest.approx(by_waves(dice, needed))
