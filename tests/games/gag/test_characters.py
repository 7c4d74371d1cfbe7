import pytest

from tests.games.gag.troupe import MAPPING, sheet_fields


def test_each_sub_stat_takes_its_own_stat(troupe):
    assert troupe.sheet(troupe.hogu).traits == {"mind": 7, "skill": 6, "body": 6, "life": 6, "luck": 7, "grit": 6}


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        ({"mind": 8}, "gag.wrong_points"),
        ({"mind": 6}, "gag.wrong_points"),
        ({"mind": 11, "skill": 4, "body": 4}, "invalid"),
        ({"mind": 10, "skill": 3}, "invalid"),
        ({"mapping": MAPPING | {"life": "mind"}}, "gag.mapping_repeats"),
        ({"mapping": {"life": "mind"}}, "gag.mapping_repeats"),
        (sheet_fields("swap", cost=1), "gag.swap_too_cheap"),
        (sheet_fields(cost=11), "invalid"),
    ],
)
def test_a_sheet_against_the_rules_is_refused(troupe, wrong, code):
    assert troupe.minji.refused("gag.create", name="반칙", **sheet_fields() | wrong) == code


def test_a_secret_gag_is_known_to_its_owner_and_the_gm(troupe):
    assert [bool(sitter.sheet(troupe.hogu).secret) for sitter in troupe.table] == [True, True, False]


def test_the_gm_can_veto_a_secret_gag_until_the_first_gag(troupe):
    troupe.gm.do("gag.veto", character=troupe.hogu)
    troupe.minji.do("gag.rewrite_secret", secret={"cost": 3, "phrase": "새 개그", "effect": "sense"})
    assert troupe.sheet(troupe.hogu).secret.phrase == "새 개그"
    troupe.call()
    troupe.perform(1, 1)
    assert troupe.gm.refused("gag.veto", character=troupe.hogu) == "gag.secret_locked"


def test_a_modifier_reaches_the_sub_stat_and_ends_with_the_session(troupe):
    troupe.gm.do("gag.modify", character=troupe.hogu, stat="mind", amount=2)
    assert troupe.sheet(troupe.hogu).traits["luck"] == 9
    troupe.gm.do("session.end")
    assert troupe.sheet(troupe.hogu).traits["luck"] == 7


def test_at_eleven_stress_the_gm_plays_the_character_until_handing_it_back(troupe):
    troupe.set(troupe.hogu, stress=11)
    assert troupe.minji.refused("gag.smoke", character=troupe.hogu) == "gag.berserk"
    troupe.call()
    troupe.gm.do("gag.perform", text="으아아")
    assert troupe.minji.prompt("gag.score")
    troupe.gm.do("gag.hand_back", character=troupe.hogu)
    assert (troupe.sheet(troupe.hogu).stress, troupe.sheet(troupe.hogu).berserk) == (5, False)


def test_with_no_life_a_character_cannot_roll_but_its_player_judges(troupe):
    troupe.set(troupe.foil, life=0)
    assert troupe.gm.refused("gag.call", character=troupe.foil, stat="mind", quota=1) == "gag.no_life"
    troupe.call()
    troupe.perform(1, 2)
    assert troupe.pool == 3
