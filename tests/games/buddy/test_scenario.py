import pytest

from rules.buddy.experience import gm_share, points_for_rate
from tests.games.buddy.player import overed


def test_entering_a_scene_adds_a_die_once(night):
    night.gm.do("buddy.new_scene", title="옥상", characters=[night.a])
    night.minji.do("buddy.roll", dice=[6])
    night.doyun.do("buddy.enter", character=night.b, dice=[3])
    assert night.minji.refused("buddy.enter", character=night.a) == "buddy.already_in_scene"
    assert night.rates == (38, 35)


@pytest.mark.parametrize(("entry_roll", "dice", "rate"), [(None, [], 32), (True, [4], 36)])
def test_standby_has_no_entry_roll_unless_the_gm_asks(night, entry_roll, dice, rate):
    night.gm.do("buddy.set_phase", phase="standby")
    night.gm.do("buddy.new_scene", entry_roll=entry_roll)
    night.minji.do("buddy.enter", character=night.a, dice=dice)
    assert night.sheet().encroachment == rate


def test_a_second_standby_scene_needs_the_pairs_agreement(night):
    night.gm.do("buddy.set_phase", phase="standby")
    night.gm.do("buddy.new_scene")
    night.gm.do("buddy.new_scene", title="하굣길")
    night.agree(night.minji)
    assert night.view.scene.number == 1
    night.agree(night.doyun)
    assert (night.view.scene.number, night.view.scene.title) == (2, "하굣길")


@pytest.mark.parametrize(("keep", "statuses"), [(False, ()), (True, ("berserk",))])
def test_berserk_ends_with_the_scene_unless_the_gm_keeps_it(night, keep, statuses):
    night.gm.do("buddy.inflict", character=night.a, status="berserk")
    night.gm.do("buddy.new_scene", keep_berserk=keep)
    assert night.sheet().statuses == statuses


def test_backtrack_shows_its_exact_chances_before_the_choice(night):
    night.set(night.a, encroachment=118)
    night.gm.do("buddy.set_phase", phase="backtrack")
    prompt = night.minji.prompt("buddy.backtrack")
    assert (prompt.single.dice, prompt.single.chance) == (2, 0.03)
    assert (prompt.doubled.dice, prompt.doubled.chance, prompt.single.with_extra) == (4, 0.722, 0.722)


def test_titus_and_d_lois_give_no_backtrack_dice_and_99_comes_home(night):
    night.set(night.a, encroachment=109)
    night.minji.do("buddy.titus", character=night.a, lois="어머니")
    night.minji.do("buddy.backtrack", character=night.a, dice=[10])
    assert (night.sheet().encroachment, night.sheet().lost) == (99, False)
    assert night.minji.refused("buddy.backtrack", character=night.a) == "buddy.already_backtracked"


def test_e_lois_dice_come_first_and_once(night):
    night.set(night.a, encroachment=130)
    night.gm.do("buddy.call_backtrack", e_lois=2)
    assert (night.view.phase, night.minji.prompt("buddy.backtrack").e_lois) == ("backtrack", 2)
    night.minji.do("buddy.purge", character=night.a, dice=[10, 10])
    assert night.minji.refused("buddy.purge", character=night.a) == "buddy.no_e_lois_dice"
    night.minji.do("buddy.backtrack", character=night.a, doubled=True, dice=[10, 10, 10, 10])
    assert (night.sheet().encroachment, night.view.suggested[0].parts["encroachment"]) == (70, 3)


@pytest.mark.parametrize(("extra", "lost"), [([5, 6], False), ([5, 5], True)])
def test_one_extra_roll_is_the_last_chance_and_earns_nothing(night, extra, lost):
    night.set(night.a, encroachment=112)
    night.minji.do("buddy.backtrack", character=night.a, dice=[1, 1])
    assert night.minji.prompt("buddy.backtrack").extra
    assert night.minji.refused("buddy.backtrack", character=night.a, doubled=True) == "buddy.extra_roll_not_doubled"
    night.minji.do("buddy.backtrack", character=night.a, dice=extra)
    assert (night.sheet().lost, night.view.suggested[0].parts["encroachment"]) == (lost, 0)


def test_the_extra_roll_can_be_declined(night):
    night.set(night.a, encroachment=150)
    night.minji.do("buddy.backtrack", character=night.a, dice=[1, 1])
    night.minji.do("buddy.give_up", character=night.a)
    assert (night.sheet().lost, night.view.suggested[0].parts["encroachment"]) == (True, 3)
    assert night.doyun.refused("buddy.pair", giver=night.a, receivers=[night.b]) == "buddy.lost"


def test_backtrack_is_never_rolled_for_an_absent_player_and_waits_for_them(night):
    night.set(night.a, encroachment=110)
    night.gm.do("buddy.set_phase", phase="backtrack")
    assert night.gm.refused("buddy.backtrack", character=night.a) == "character.not_yours"
    assert night.gm.refused("buddy.backtrack", character=night.a, on_behalf_of=night.minji.id) == "prompt.personal"
    night.gm.do("buddy.set_phase", phase="after_play")
    assert night.gm.refused("buddy.next_scenario") == "buddy.backtrack_owed"
    night.gm.do("session.end")
    assert night.minji.prompt("buddy.backtrack").encroachment == 110


def test_the_final_rate_earns_by_its_band():
    assert [points_for_rate(rate) for rate in (0, 30, 31, 50, 51, 70, 71, 99, 100)] == [2, 2, 3, 3, 4, 4, 5, 5, 3]


def test_experience_is_worked_out_from_the_rate_before_after_plays_rest_and_can_be_corrected(night):
    night.set(night.a, encroachment=80, hp=3)
    night.gm.do("buddy.set_phase", phase="after_play")
    assert (night.sheet().encroachment, night.sheet().hp) == (32, 27)
    night.gm.do("buddy.award", experience=[{"character": night.a, "points": 50}])
    night.gm.do("buddy.award", experience=[{"character": night.a, "parts": {"roleplay": 0}}], scenario_points=10)
    assert night.sheet().experience == 5 + 3 + 5 + 10


@pytest.mark.parametrize(
    ("players", "mpc", "points"),
    [
        ((25,), 20, 22),
        ((20,), 25, 25),
        ((25,), None, 26),
        ((20, 25), None, 23),
        ((20, 25), 30, 30),
        ((20, 25, 20, 21), None, 29),
    ],
)
def test_the_gms_experience_depends_on_the_tables_size(players, mpc, points):
    assert gm_share(players, mpc, arranged=True).points == points


def test_the_gms_own_character_counts_as_the_mpc(night):
    experience = [{"character": night.a, "points": 25}, {"character": overed(night.gm, "하람"), "points": 20}]
    night.gm.do("buddy.award", experience=experience, arranged=True)
    assert (night.view.gm_experience, night.view.award.gm.table) == (22, "one_on_one")
    assert night.gm.refused("buddy.award", experience=experience[1:]) == "buddy.award_needs_a_player"


def test_a_scenario_spans_sessions_until_it_is_signed(night):
    night.set(night.a, encroachment=80)
    for signed, rate in ((False, 80), (True, 32)):
        if signed:
            night.gm.do("buddy.record", title="긴 밤")
        night.gm.do("session.end")
        night.gm.do("session.start")
        assert night.sheet().encroachment == rate
    night.set(night.a, encroachment=40)
    first, *_, last = night.told("buddy.encroachment_changed")
    assert night.told("buddy.recorded")[0].scenario == first.scenario != last.scenario


@pytest.mark.parametrize(("rate", "points"), [(26, (2,)), (60, (3, 4)), (109, (5,)), (125, ())])
def test_backtrack_shows_only_the_experience_that_a_single_roll_can_earn(night, rate, points):
    night.set(night.a, encroachment=rate)
    night.gm.do("buddy.call_backtrack")
    assert night.minji.prompt("buddy.backtrack").single_points == points


def test_growing_spends_experience_and_no_more_than_is_held(night):
    night.set(night.a, experience=17)
    grown = {"character": night.a, "body": 4, "sense": 2, "mind": 1, "social": 2}
    assert night.minji.refused("buddy.edit", **grown, spent=18) == "buddy.too_little_experience"
    night.minji.do("buddy.edit", **grown, spent=10)
    assert (night.sheet().experience, night.sheet().max_hp) == (7, 29)
