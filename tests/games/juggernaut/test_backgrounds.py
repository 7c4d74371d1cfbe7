import pytest

from tests.games.juggernaut.player import BAKER, DIVER, KEEPER


def backgrounds(*points, texts=(KEEPER, BAKER, DIVER, "떠돌이")):
    return [{"text": text, "points": n} for text, n in zip(texts, points, strict=False)]


def held(sheet):
    return [(background.text, background.points) for background in sheet.backgrounds]


@pytest.mark.parametrize("points", [(1, 1, 1), (2, 1), (1, 2)])
def test_a_character_starts_with_three_points_of_background_and_three_hp(story, points):
    pc = story.player.create("juggernaut.create", "보리", description="말이 없다", backgrounds=backgrounds(*points))
    sheet = story.other.sheet(pc)
    assert tuple(n for _, n in held(sheet)) == points
    assert (sheet.hp, sheet.max_hp, sheet.down, sheet.points, sheet.description) == (3, 3, False, 0, "말이 없다")


@pytest.mark.parametrize(
    ("chosen", "code"),
    [
        (backgrounds(), "juggernaut.wrong_points"),
        (backgrounds(1, 1), "juggernaut.wrong_points"),
        (backgrounds(2, 2), "juggernaut.wrong_points"),
        (backgrounds(3), "invalid"),
        (backgrounds(2, 1, 0), "invalid"),
        (backgrounds(2, 1, texts=(KEEPER, "\u3164")), "invalid"),
        (backgrounds(2, 1, texts=(KEEPER, f" {KEEPER} ")), "juggernaut.listed_twice"),
    ],
)
def test_any_other_spread_is_refused(story, chosen, code):
    assert story.player.refused("juggernaut.create", name="보리", backgrounds=chosen) == code


def test_only_its_player_or_the_gm_describes_a_character(story):
    story.player.do("juggernaut.describe", character=story.pc, description="소금 냄새가 난다")
    assert story.sheet.description == "소금 냄새가 난다"
    assert story.other.refused("juggernaut.describe", character=story.pc) == "character.not_yours"


def test_the_gm_sets_the_setting_for_all_to_see(story):
    assert story.player.refused("juggernaut.set_setting", text="무협") == "role.gm_only"
    story.gm.do("juggernaut.set_setting", text="가라앉는 섬\n마지막 밤")
    assert story.other.spotlight.table.setting == "가라앉는 섬\n마지막 밤"


@pytest.mark.parametrize("dice", [[9, 9], [1, 1]], ids=["success", "failure"])
def test_a_temporary_background_adds_one_die_and_is_gone_whatever_the_result(story, dice):
    for _ in range(2):
        story.gm.do("juggernaut.grant", character=story.pc, text="물약")
    story.gm.do("juggernaut.call", character=story.pc, difficulty=5)
    assert story.player.refused("juggernaut.roll", temporary=["물약"] * 3) == "juggernaut.no_such_temporary"
    story.player.do("juggernaut.roll", temporary=["물약"], dice=dice)
    assert story.sheet.temporary == ("물약",)


def test_only_the_gm_grants_and_revokes(story):
    potion = {"character": story.pc, "text": "물약"}
    assert story.player.refused("juggernaut.grant", **potion) == "role.gm_only"
    story.gm.do("juggernaut.grant", **potion)
    assert story.player.refused("juggernaut.revoke", **potion) == "role.gm_only"
    story.gm.do("juggernaut.revoke", **potion)
    assert story.sheet.temporary == ()
    assert story.gm.refused("juggernaut.grant", character=story.enemy(3), text="물약") == "juggernaut.is_an_enemy"


def test_the_gm_edits_a_background_in_its_place(story):
    story.gm.do("juggernaut.set_background", character=story.pc, text=KEEPER, points=1)
    assert held(story.sheet) == [(KEEPER, 1), (BAKER, 1)]
    story.gm.do("juggernaut.set_background", character=story.pc, text=KEEPER, points=0)
    assert held(story.sheet) == [(BAKER, 1)]


@pytest.mark.parametrize(
    ("text", "after", "temporary"),
    [
        (BAKER, [(KEEPER, 2), (BAKER, 2)], ("물약",)),
        (DIVER, [(KEEPER, 2), (BAKER, 1), (DIVER, 1)], ("물약",)),
        ("물약", [(KEEPER, 2), (BAKER, 1), ("물약", 1)], ()),
    ],
    ids=["raises", "starts", "makes permanent"],
)
def test_a_session_earns_one_point_to_spend(story, text, after, temporary):
    story.gm.do("juggernaut.grant", character=story.pc, text="물약")
    story.gm.do("session.end")
    story.player.do("juggernaut.grow", character=story.pc, background=text)
    assert (held(story.sheet), story.sheet.temporary) == (after, temporary)
    assert story.player.refused("juggernaut.grow", character=story.pc, background="또") == "juggernaut.no_points"


def test_a_background_never_grows_past_two(story):
    story.gm.do("session.end")
    refusal = story.player.refused("juggernaut.grow", character=story.pc, background=KEEPER)
    assert (refusal, story.sheet.points) == ("juggernaut.background_full", 1)


def test_points_can_wait_and_are_their_owners_to_spend(story):
    for command in ("session.end", "session.start", "session.end", "session.start"):
        story.gm.do(command)
    for sitter in (story.gm, story.other):
        assert sitter.refused("juggernaut.grow", character=story.pc, background=DIVER) == "character.not_yours"
    story.player.do("juggernaut.grow", character=story.pc, background=DIVER)
    assert story.sheet.points == 1


def test_a_session_gives_back_one_lost_maximum_hp(story):
    story.set("max_hp", 1)
    story.gm.do("session.end")
    assert (story.sheet.hp, story.sheet.max_hp, story.gm.sheet(story.friend).max_hp) == (2, 2, 3)
