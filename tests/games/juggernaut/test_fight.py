import pytest

from tests.games.juggernaut.player import BAKER
from tests.games.juggernaut.story import Story


def standing(story, enemy):
    sheet = story.other.sheet(enemy)
    assert sheet.defeated == (sheet.hp == 0)
    return sheet.difficulty, sheet.hp


def test_a_hit_takes_one_hp_and_a_miss_costs_nothing(fight):
    enemy = fight.enemy(4)
    assert standing(fight, enemy) == (4, 4)
    fight.attack(enemy, 4)
    fight.attack(enemy, 3)
    assert (standing(fight, enemy), fight.sheet.hp) == ((4, 3), 3)


@pytest.mark.parametrize(
    ("before", "spent", "after"),
    [
        ((5, 5), {"keywords": ["밀물"]}, (5, 4)),
        ((5, 5), {"wounds": ["멍"]}, (4, 3)),
        ((5, 5), {"wounds": ["멍", "혹"]}, (3, 2)),
        ((5, 5), {"promote": 2}, (7, 6)),
        ((5, 5), {"wounds": ["멍"], "keywords": ["밀물"], "promote": 1}, (5, 4)),
        ((1, 5), {"wounds": ["멍"]}, (1, 3)),
        ((2, 2), {"wounds": ["멍", "혹"]}, (1, 0)),
        ((5, 1), {}, (5, 0)),
        ((5, 1), {"promote": 1}, (6, 1)),
        ((5, 1), {"wounds": ["멍"], "promote": 1}, (5, 0)),
        ((9, 9), {"wounds": ["멍"], "promote": 1}, (9, 8)),
        ((10, 10), {"keywords": ["밀물"]}, (10, 9)),
    ],
)
def test_spare_successes_land_together_with_the_hit_and_defeat_is_tested_last(fight, before, spent, after):
    enemy = fight.enemy(*before)
    fight.attack(enemy, *[10] * 5)
    assert standing(fight, enemy) == before
    fight.player.do("juggernaut.impose", **spent)
    assert (standing(fight, enemy), list(fight.gm.sheet(enemy).wounds)) == (after, spent.get("wounds", []))


def test_a_wound_costs_two_spare_successes(fight):
    fight.attack(fight.enemy(5), 9, 9, 9)
    assert fight.player.prompt("juggernaut.impose").most_wounds == 1
    assert fight.player.refused("juggernaut.impose", wounds=["멍"], keywords=["밀물"]) == "juggernaut.over_budget"


@pytest.mark.parametrize(("options", "most"), [({}, 1), ({"promotion_cap": 10}, 2)])
def test_promotion_stops_at_the_rooms_cap(options, most):
    story = Story(**options)
    enemy = story.enemy(8)
    story.roll(9, 9, 9, 9, enemy=enemy)
    assert story.player.prompt("juggernaut.impose").most_promotions == most
    assert story.player.refused("juggernaut.impose", promote=most + 1) == "juggernaut.promoted_too_far"
    story.player.do("juggernaut.impose", promote=most)
    assert standing(story, enemy) == (8 + most, 8 + most)


def test_a_dodge_can_promote_but_not_wound(fight):
    enemy = fight.enemy(3)
    fight.dodge(enemy, 9, 9, 9)
    assert fight.player.refused("juggernaut.impose", wounds=["멍"]) == "juggernaut.wound_needs_a_hit"
    fight.player.do("juggernaut.impose", promote=1)
    assert (standing(fight, enemy), fight.sheet.hp) == ((4, 4), 3)


def test_the_gms_keywords_neither_wound_nor_promote(fight):
    fight.attack(fight.enemy(5), 1, 1, 1, 1)
    assert fight.gm.refused("juggernaut.impose", wounds=["멍"]) == "juggernaut.wound_needs_a_hit"
    assert fight.gm.refused("juggernaut.impose", promote=1) == "juggernaut.nobody_to_promote"


@pytest.mark.parametrize("steering", ["step.skip", "step.cancel"])
def test_a_hit_stands_when_the_gm_moves_past_its_keywords(fight, steering):
    enemy = fight.enemy(5)
    fight.attack(enemy, 9, 9)
    fight.gm.do(steering, step=fight.player.prompt("juggernaut.impose").step)
    assert standing(fight, enemy) == (5, 4)


def test_a_roll_meets_the_difficulty_that_the_enemy_has_by_then(fight):
    enemy = fight.enemy(5)
    fight.other.do("juggernaut.ask", character=fight.friend, kind="attack", enemy=enemy)
    assert fight.gm.refused("juggernaut.approve", difficulty=7) == "juggernaut.difficulty_is_fixed"
    fight.gm.do("juggernaut.approve")
    fight.attack(enemy, 9, 9, 9)
    fight.player.do("juggernaut.impose", wounds=["멍"])
    fight.other.do("juggernaut.roll", dice=[4])
    assert standing(fight, enemy) == (4, 2)


def test_an_enemy_that_another_has_finished_off_stays_defeated(fight):
    enemy = fight.enemy(1)
    fight.attack(enemy, 9, 9)
    fight.attack(enemy, 9, character=fight.friend)
    assert fight.player.prompt("juggernaut.impose").enemy is None
    assert fight.player.refused("juggernaut.impose", promote=1) == "juggernaut.defeated"
    fight.player.do("juggernaut.impose", keywords=["헛손질"])
    assert standing(fight, enemy) == (1, 0)
    assert fight.gm.refused("juggernaut.call", character=fight.pc, enemy=enemy) == "juggernaut.defeated"
    fight.gm.do("character.remove", character=enemy)


def test_enemies_never_roll_and_blows_need_a_fight(story):
    enemy, call = story.enemy(5), "juggernaut.call"
    assert story.gm.refused(call, character=enemy, difficulty=5) == "juggernaut.is_an_enemy"
    assert story.gm.refused(call, character=story.pc, enemy=story.friend) == "juggernaut.not_an_enemy"
    assert story.gm.refused(call, character=story.pc, kind="attack", enemy=enemy) == "juggernaut.no_fight"
    assert story.gm.refused("juggernaut.end_fight") == "juggernaut.no_fight"
    story.gm.do("juggernaut.start_fight")
    assert story.gm.refused("juggernaut.start_fight") == "juggernaut.already_fighting"


def test_the_table_sees_who_has_acted_and_a_dodge_is_no_action(fight):
    enemy = fight.enemy(5)
    fight.attack(enemy, 1)
    fight.roll(9)
    fight.dodge(enemy, 9, character=fight.friend)
    assert [fighter.acted for fighter in fight.other.spotlight.table.fight.fighters] == [2, 0]


def test_three_failed_dodges_put_a_character_down_who_still_narrates_but_cannot_roll(fight):
    enemy = fight.enemy(5)
    for hp in (2, 1, 0):
        fight.dodge(enemy, 4)
        fight.gm.do("juggernaut.impose", keywords=["먹물"])
        assert (fight.sheet.hp, fight.sheet.down) == (hp, hp == 0)
    assert fight.gm.refused("juggernaut.call", character=fight.pc, difficulty=1) == "juggernaut.down"
    assert fight.player.refused("juggernaut.ask", character=fight.pc, backgrounds=[BAKER]) == "juggernaut.down"
    assert fight.player.prompt("juggernaut.narrate")


def test_going_down_by_the_gms_edit_drops_a_waiting_check(fight):
    fight.gm.do("juggernaut.call", character=fight.pc, difficulty=5)
    fight.set("hp", 0)
    assert fight.player.prompt("juggernaut.roll") is None


@pytest.mark.parametrize(("max_hp", "after"), [(3, 2), (1, 1)])
def test_after_the_fight_hp_refills_and_the_fallen_are_wounded_for_good(fight, max_hp, after):
    fight.set("max_hp", max_hp)
    fight.set("hp", 0)
    fight.set("hp", 1, fight.friend)
    fight.gm.do("juggernaut.end_fight")
    assert (fight.sheet.hp, fight.sheet.max_hp, fight.gm.sheet(fight.friend).hp) == (after, after, 3)
    assert fight.gm.refused("juggernaut.wound", character=fight.friend, text="멍") == "prompt.not_asked"
    fight.gm.do("juggernaut.wound", character=fight.pc, text="빨판 자국")
    fight.gm.do("session.end")
    assert (fight.sheet.wounds, fight.sheet.max_hp) == (("빨판 자국",), after + 1)


def test_being_helped_up_in_the_fight_does_not_spare_the_wound(fight):
    fight.set("hp", 0)
    fight.set("hp", 1)
    fight.gm.do("juggernaut.end_fight")
    assert fight.gm.prompt("juggernaut.wound")


def test_ending_the_fight_drops_its_unrolled_blows_only(fight):
    fight.gm.do("juggernaut.call", character=fight.pc, kind="dodge", enemy=fight.enemy(5))
    fight.gm.do("juggernaut.call", character=fight.friend, difficulty=5)
    fight.gm.do("juggernaut.end_fight")
    assert [waiting.seats for waiting in fight.gm.spotlight.waiting] == [(fight.other.id,)]


def test_ending_the_session_ends_its_fight_and_the_wound_is_still_owed(fight):
    fight.set("hp", 0)
    fight.gm.do("session.end")
    assert (fight.gm.spotlight.table.fight, fight.sheet.hp, fight.sheet.max_hp) == (None, 3, 3)
    fight.gm.do("juggernaut.wound", character=fight.pc, text="빨판 자국")


def test_wear_follows_the_most_battered_character_through_the_session(fight):
    enemy, wear = fight.enemy(5), []
    fight.dodge(enemy, 1, character=fight.friend)
    for _ in range(2):
        for _ in range(2):
            fight.dodge(enemy, 1)
            wear.append(fight.gm.spotlight.table.wear)
        fight.gm.do("juggernaut.end_fight")
        fight.gm.do("juggernaut.start_fight")
    assert wear == [0, 1, 1, 2]
    assert standing(fight, fight.enemy(2)) == (2, 2)
    fight.gm.do("session.end")
    assert fight.gm.spotlight.table.wear == 0


@pytest.mark.parametrize(("hp", "difficulty", "after"), [(3, 7, 5), (2, 1, 1), (0, 9, 0)])
def test_an_enemys_hp_follows_an_edit_of_its_difficulty(story, hp, difficulty, after):
    enemy = story.enemy(5, hp)
    story.set("difficulty", difficulty, enemy)
    assert standing(story, enemy) == (difficulty, after)
