import pytest

from rules.core import Chance, Entered, Invalid
from rules.dice.double_cross import roll_check


def check(faces, *args, **kwargs):
    chance = Entered(faces)
    rolled = roll_check(chance, *args, **kwargs)
    chance.confirm_spent()
    return rolled


def test_without_a_critical_the_highest_die_counts():
    rolled = check([3, 9, 9], 3, modifier=2)
    assert (rolled.total, rolled.critical, rolled.waves[0].counted) == (11, False, (1,))


def test_critical_dice_score_ten_and_roll_again():
    rolled = check([8, 2, 10, 9, 7, 4], 3, critical_value=8)
    assert [(wave.score, wave.counted) for wave in rolled.waves] == [(10, (0, 2)), (10, (0,)), (4, (0,))]
    assert (rolled.total, rolled.meets(24), rolled.meets(25)) == (24, True, False)


def test_above_ten_nothing_is_critical():
    assert check([10], 1, critical_value=11).total == 10


def test_all_ones_at_first_is_a_fumble_that_fails_any_difficulty():
    rolled = check([1, 1], 2, modifier=30)
    assert (rolled.fumble, rolled.total, rolled.meets(0)) == (True, 0, False)


def test_all_ones_after_a_critical_is_no_fumble():
    rolled = check([10, 1], 1)
    assert (rolled.fumble, rolled.total) == (False, 11)


@pytest.mark.parametrize("dice", [0, -2])
def test_no_dice_fails_without_a_fumble(dice):
    rolled = check([], dice, modifier=30)
    assert (rolled.fumble, rolled.total, rolled.meets(0)) == (False, 0, False)


@pytest.mark.parametrize(("critical_value", "code"), [(1, "dice.critical_too_low"), (10, "dice.too_many_dice")])
def test_a_check_cannot_roll_for_ever(critical_value, code):
    with pytest.raises(Invalid, match=code):
        roll_check(Chance(lambda sides: sides - 1), 5, critical_value)
