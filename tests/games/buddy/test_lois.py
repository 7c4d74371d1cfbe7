import pytest

from tests.games.buddy.player import TRUMP


def sublimate(night, lois, boon, **fields):
    night.minji.do("buddy.titus", character=night.a, lois=lois)
    night.minji.do("buddy.sublimate", character=night.a, lois=lois, boon=boon, **fields)


def test_a_character_holds_seven_lois_and_one_s_lois_at_most(night):
    take = {"character": night.a}
    assert night.minji.refused("buddy.take_lois", **take, entry={"name": "벗", "kind": "s"}) == "buddy.one_s_lois"
    for name in "가나다라":
        night.minji.do("buddy.take_lois", **take, entry={"name": name, "positive": "신뢰", "negative": "불안"})
    assert night.minji.refused("buddy.take_lois", **take, entry={"name": "마"}) == "buddy.no_lois_slot"
    night.minji.do("buddy.erase_lois", **take, lois="가")
    night.minji.do("buddy.rewrite_lois", **take, lois="나", entry={"name": "나", "negative": "질투"})
    assert [(lois.name, lois.negative) for lois in night.sheet().lois[3:5]] == [("나", "질투"), ("다", "불안")]


def test_a_lois_turns_titus_and_is_sublimated_once_and_by_its_player_alone(night):
    mother = {"character": night.a, "lois": "어머니"}
    assert night.minji.refused("buddy.sublimate", **mother, boon="dice") == "buddy.not_a_titus"
    assert night.gm.refused("buddy.titus", **mother) == "character.not_yours"
    sublimate(night, "어머니", "dice")
    assert night.minji.refused("buddy.sublimate", **mother, boon="dice") == "buddy.not_a_titus"
    assert night.minji.refused("buddy.titus", **mother) == "buddy.already_titus"
    assert night.minji.refused("buddy.titus", character=night.a, lois="실험체") == "buddy.d_lois_cannot_turn"


def test_ten_dice_and_a_lower_critical_last_for_one_check(night):
    sublimate(night, "어머니", "dice")
    sublimate(night, "선배", "critical")
    night.minji.do("buddy.check", character=night.a, skill="mind", dice=[9] + [1] * 10 + [4])
    assert night.gm.last_check.total == 14
    night.minji.do("buddy.check", character=night.a, skill="mind", dice=[9])
    assert night.gm.last_check.total == 9


def test_raising_a_failed_impulse_check_takes_back_its_berserk(night):
    night.gm.do("buddy.impulse_check", characters=[night.a])
    night.minji.do("buddy.roll", dice=[5, 1, 1])
    sublimate(night, "어머니", "result", dice=[4])
    assert (night.gm.last_check.total, night.sheet().statuses) == (9, ())


@pytest.mark.parametrize(("lois", "boon", "hp"), [("어머니", "rise", 13), ("선배", "full_rise", 27)])
def test_sublimation_raises_the_fallen(night, lois, boon, hp):
    night.set(night.a, hp=0)
    sublimate(night, lois, boon)
    assert (night.sheet().hp, night.table.state.pending) == (hp, ())


def test_sublimation_clears_a_status_and_an_s_lois_gives_a_use_back(night):
    night.gm.do("buddy.inflict", character=night.a, status="hatred")
    night.minji.do("buddy.use", character=night.a, kind="effect", name=TRUMP)
    sublimate(night, "어머니", "clear", status="hatred")
    sublimate(night, "선배", "recharge", effect=TRUMP)
    assert (night.sheet().statuses, night.sheet().effects[0].uses_left) == ((), 1)


@pytest.mark.parametrize(
    ("boon", "code"),
    [("damage", "buddy.boon_needs_s_lois"), ("rise", "buddy.not_down"), ("result", "buddy.no_check_to_raise")],
)
def test_a_titus_is_not_spent_on_a_boon_it_cannot_give(night, boon, code):
    night.minji.do("buddy.titus", character=night.a, lois="어머니")
    assert night.minji.refused("buddy.sublimate", character=night.a, lois="어머니", boon=boon) == code
