import pytest

from rules.core import Chance, Entered, Invalid
from rules.dice import Roll, roll_line


def rolled(text, *faces, **options):
    chance = Entered(faces)
    roll = roll_line(text, chance, **options)
    chance.confirm_spent()
    return roll


def line(roll):
    return roll.text(lambda code: code.removeprefix("dice.word."))


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "value"),
    [
        ("d12", [7], "(1D12) ＞ 7", 7),
        ("3d8+2", [1, 8, 4], "(3D8+2) ＞ 13[1,8,4]+2 ＞ 15", 15),
        ("2D", [6, 2], "(2D6) ＞ 8[6,2] ＞ 8", 8),
        ("0d6+4", [], "(0D6+4) ＞ 0[]+4 ＞ 4", 4),
        ("1d4-1d8*2", [3, 7], "(1D4-1D8*2) ＞ 3[3]-7[7]*2 ＞ -11", -11),
        ("(1d4+1)*(1d6-2)", [2, 5], "((1D4+1)*(1D6-2)) ＞ (2[2]+1)*(5[5]-2) ＞ 9", 9),
        ("(5-3)d(2*4)--1+-2", [8, 1], "(2D8+1-2) ＞ 9[8,1]+1-2 ＞ 8", 8),
        ("1d20/4", [7], "(1D20/4) ＞ 7[7]/4 ＞ 1", 1),
        ("1d20/4c", [5], "(1D20/4U) ＞ 5[5]/4U ＞ 2", 2),
        ("1d20/4r", [10], "(1D20/4R) ＞ 10[10]/4R ＞ 3", 3),
        ("1d20/-4r", [10], "(1D20/-4R) ＞ 10[10]/-4R ＞ -3", -3),
        ("-1d20/4", [5], "(-1D20/4) ＞ -5[5]/4 ＞ -2", -2),
        ("1d100<=40+5", [45], "(1D100<=45) ＞ 45 ＞ success", 45),
        ("1d100=<44", [45], "(1D100<=44) ＞ 45 ＞ failure", 45),
        ("1d8!=3", [3], "(1D8<>3) ＞ 3 ＞ failure", 3),
        ("1d8>=?", [3], "(1D8>=?) ＞ 3", 3),
        ("4d6kh3", [2, 6, 1, 4], "(4D6KH3) ＞ 12[1,2,4,6] ＞ 12", 12),
        ("3d8kl", [5, 2, 7], "(3D8KL1) ＞ 2[2,5,7] ＞ 2", 2),
        ("3ddh", [5, 2, 6], "(3D6DH1) ＞ 7[2,5,6] ＞ 7", 7),
        ("3d8dl2+1", [5, 2, 7], "(3D8DL2+1) ＞ 7[2,5,7]+1 ＞ 8", 8),
        ("2d20max", [4, 19], "(2D20KH1) ＞ 19[4,19] ＞ 19", 19),
        ("2d20min", [4, 19], "(2D20KL1) ＞ 4[4,19] ＞ 4", 4),
        ("d66", [4, 2], "(D66) ＞ 42", 42),
        ("d66a", [4, 2], "(D66A) ＞ 24", 24),
        ("d66d", [3, 5], "(D66D) ＞ 53", 53),
        ("2d66kh+1", [3, 5, 4, 1], "(2D66KH1+1) ＞ 41[35,41]+1 ＞ 42", 42),
        ("3b8", [8, 1, 5], "(3B8) ＞ 8,1,5", None),
        ("2b8+1b4>=4", [8, 1, 4], "(2B8+1B4>=4) ＞ 8,1,4 ＞ successes 2", 2),
        ("2r8>=7", [7, 8, 7, 2, 1], "(2R8[7]>=7) ＞ 7,8 + 7,2 + 1 ＞ successes 3", 3),
        ("1r8+1r4[4]>=2", [5, 4, 2, 1], "(1R8+1R4[4]>=2) ＞ 5 + 4 + 2 + 1 ＞ successes 3", 3),
        ("2r8>=5@=1", [1, 6, 5], "(2R8[=1]>=5) ＞ 1,6 + 5 ＞ successes 2", 2),
        ("2u8[8]+1", [8, 3, 5], "(2U8[8]+1) ＞ 11[8,3],5+1 ＞ 12/17(highest_and_total)", 17),
        ("2u8-1>=10@7", [7, 4, 5], "(2U8[7]-1>=10) ＞ 11[7,4],5-1 ＞ successes 1", 1),
        ("3ty4", [4, 1, 4], "(3TY4) ＞ 4,1,4 ＞ [1]×1, [4]×2", None),
        ("2tz3", [3, 1], "(2TZ3) ＞ 3,1 ＞ [1]×1, [2]×0, [3]×1", None),
        ("3dx+2@9", [9, 4, 1, 6], "(3DX9+2) ＞ 10[1,4,9]+6[6]+2 ＞ 18", 18),
        ("(1+1)dx(10-1)+3>=12", [8, 2], "(2DX9+3>=12) ＞ 8[2,8]+3 ＞ 11 ＞ failure", 11),
        ("1dx+1@9+2", [4], "(1DX9+3) ＞ 4[4]+3 ＞ 7", 7),
        ("2dx+9>=3", [1, 1], "(2DX10+9>=3) ＞ 1[1,1]+9 ＞ 0 (fumble) ＞ failure", 0),
        ("(2-3)dx+4", [], "(-1DX10+4) ＞ automatic_failure", 0),
        ("c(7/2r+1)", [], "c(7/2R+1) ＞ 5", 5),
        ("C(1+2)*(3+4)", [], "c((1+2)*(3+4)) ＞ 21", 21),
        ("choice[짜장, 짬뽕 곱빼기，ㅋㅋ]", [3], "(choice[짜장,짬뽕 곱빼기,ㅋㅋ]) ＞ ㅋㅋ", None),
        ("choice2(p-s)", [2, 2], "(choice2(p,q,r,s)) ＞ q, r", None),
        ("choice 8-10", [3], "(choice 8 9 10) ＞ 10", None),
        ("x2 d8+1", [3, 5], "#1\n(1D8+1) ＞ 3[3]+1 ＞ 4\n\n#2\n(1D8+1) ＞ 5[5]+1 ＞ 6", None),
    ],
)
def test_a_command_shows_its_working(typed, faces, shown, value):
    roll = rolled(typed, *faces)
    assert (line(roll), roll.value) == (shown, value)
    assert Roll.model_validate_json(roll.model_dump_json()) == roll


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("２ｄ６＋３", ""),
        ("2D6 + 3", ""),
        ("2d6 +3　공격", "공격"),
        ("2ㅇ6+3 ㅇㅇ", "ㅇㅇ"),
        ("/r 2d6+3", ""),
        ("/r2d6+3", ""),
        ("/ROLL 2d6+3", ""),
        ("／ㄱ 2ㅇ6+3", ""),
        ("/개ㅣㅣ 2ㅇ6+3", ""),
        ("2d6+3 2번째 공격", "2번째 공격"),
        ("2d6+3 - 기습", "- 기습"),
        ("2d6+3 <백병>", "<백병>"),
        ("2d6+3 (1라운드)", "(1라운드)"),
        ("2d6+3\n-1은 다음 턴에", "-1은 다음 턴에"),
        ("2d6 + ( 5 − 2 ) × 1", ""),
    ],
)
def test_dice_are_read_as_people_type_them(typed, comment):
    roll = rolled(typed, 4, 5)
    assert (roll.value, roll.comment) == (12, comment)


@pytest.mark.parametrize(
    ("typed", "value", "success"),
    [("1d100 <= 50", 9, True), ("1d10 ≥ 10", 9, False), ("1d10 - 4", 5, None), ("1dx +2 @ 11 >= 12", 11, False)],
)
def test_no_modifier_or_target_is_lost_to_a_space(typed, value, success):
    roll = rolled(typed, 9)
    assert (roll.value, roll.success, roll.comment) == (value, success, "")


@pytest.mark.parametrize(
    "typed",
    ["ㅇㅇ", "ㅋㅋ", "ㅇ0ㅇ", "3", "1+2", "d", "D-3", "2d6을 굴려", "2d6+", "2d6 + 근력", "2d6 >= 목표", "2d6+3보너스",
     "C4 설치", "choice", "choice matters", "x2 배속", "/random", "DX3 하실 분", "(" * 80, "ssd 2개"],
)  # fmt: skip
def test_a_line_that_only_resembles_dice_is_chat(typed):
    assert rolled(typed) is None


@pytest.mark.parametrize(
    ("typed", "code", "details"),
    [
        ("/r 2d6+근력", "dice.unexpected", {"column": 8, "found": "근력"}),
        ("/r ２ｄ６ｘ３", "dice.unexpected", {"column": 7, "found": "ｘ３"}),
        ("/r x2 x3 1d6", "dice.unexpected", {"column": 7, "found": "x3 1d6"}),
        ("/r choice[가,나]다", "dice.unexpected", {"column": 15, "found": "다"}),
        ("/r (2d6+1", "dice.unfinished", {"after": "/r (2d6+1"}),
        ("/r 1+2", "dice.no_dice", {"found": "1+2"}),
        ("/r", "dice.empty", {}),
    ],
)
def test_after_slash_r_a_mistake_is_pointed_at(typed, code, details):
    with pytest.raises(Invalid) as caught:
        rolled(typed)
    assert (caught.value.code, caught.value.details) == (code, details)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10001d6", "too_many_dice"),
        ("6000d6+6000d6", "too_many_dice"),
        ("x100 101d6", "too_many_dice"),
        ("2u1000000[2]", "too_many_dice"),
        ("1d1000001", "sides_out_of_range"),
        ("1d0", "sides_out_of_range"),
        ("3ty21", "sides_out_of_range"),
        ("0ty6", "nothing_to_tally"),
        ("(1-2)d6", "negative_count"),
        ("(1-2)u6[6]", "negative_count"),
        ("3d6kh(1-2)", "negative_count"),
        ("1d6/(2-2)", "division_by_zero"),
        ("(1d4)d6", "number_needed"),
        ("2d6>=1d6", "number_needed"),
        ("3dx+1d10", "number_needed"),
        ("3b6>=?", "number_needed"),
        ("1d6*99999999*99999999", "number_too_large"),
        ("1d6+" + "9" * 5000, "number_too_large"),
        ("(" * 51 + "1d6" + ")" * 51, "nested_too_deep"),
        ("3r6", "threshold_needed"),
        ("3u6>=4", "threshold_needed"),
        ("3dx8@7", "threshold_twice"),
        ("3dx@1", "critical_too_low"),
        ("3dx<=7", "difficulty_is_at_least"),
        ("x101 1d6", "repeats_out_of_range"),
        ("x100 1d6" + "+1" * 50, "too_long"),
        ("1d6" + "+1" * 6000, "too_long"),
        ("choice[하나]", "too_few_options"),
        ("choice[1-999999999]", "too_many_options"),
        ("choice3[가,나]", "cannot_choose_so_many"),
    ],
    ids=lambda value: value[:24],
)
def test_dice_that_cannot_be_rolled_are_refused_even_in_chat(typed, cause):
    with pytest.raises(Invalid, match=f"dice.{cause}"):
        roll_line(typed, Chance(lambda sides: sides - 1))


@pytest.mark.parametrize("typed", ["2r6>=1", "2r6[<7]>=3", "2r6[<>9]", "1r1[1]", "2u6[1]"])
def test_an_endless_roll_is_refused_before_a_die_is_thrown(typed):
    with pytest.raises(Invalid, match=r"dice\.endless"):
        rolled(typed)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("10000d1", 10_000), ("(" * 50 + "1d1" + ")" * 50, 1), ("1d1" + "+1" * 1900, 1901)],
    ids=["dice", "nesting", "terms"],
)
def test_a_roll_at_the_limits_is_rolled(typed, value):
    assert roll_line(typed, Chance()).value == value


@pytest.mark.parametrize("typed", ["S1d6", "ㄴ1ㅇ6", "/r s1d6", "sx1 1d6", "x1 s1d6", "schoice[1-6]"])
def test_an_s_makes_it_secret(typed):
    assert rolled(typed, 2).secret


def test_a_bare_d_is_the_rooms_die():
    assert line(rolled("1D+1", 10, default_die=10)) == "(1D10+1) ＞ 10[10]+1 ＞ 11"


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("3d6kh2+1d4", [(6, 5, True), (6, 2, False), (6, 5, True), (4, 1, True)]),
        ("2b8>=5", [(8, 4, False), (8, 5, True)]),
        ("2dx", [(10, 3, False), (10, 10, True), (10, 1, True)]),
        ("2d66kl", [(6, 6, False), (6, 1, False), (6, 2, True), (6, 5, True)]),
    ],
)
def test_the_dice_that_counted_are_marked(typed, dice):
    assert list(rolled(typed, *(face for _, face, _ in dice)).dice) == dice


@pytest.mark.parametrize(
    ("typed", "faces", "missing"),
    [("5d6", [1], 4), ("2d6+3d4", [1, 2, 3], 2), ("4DX", [10, 3, 10, 5], 2)],
)
def test_too_few_real_dice_are_refused_with_how_many_to_roll_next(typed, faces, missing):
    with pytest.raises(Invalid) as refused:
        rolled(typed, *faces)
    assert refused.value.code == "dice.too_few_entered"
    assert refused.value.details == {"entered": len(faces), "missing": missing}
