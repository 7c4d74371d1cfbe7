from itertools import product

import pytest

from tests.games.juggernaut.player import BAKER, DIVER, KEEPER


@pytest.mark.parametrize(
    ("dice", "successes", "budget"),
    [
        ((5,), 1, 0),
        ((1, 5, 7), 2, 1),
        ((10, 10, 6, 5), 4, 3),
        ((4,), 0, 1),
        ((4, 4), 0, 1),
        ((3, 4, 4), 0, 1),
        ((1, 2, 3, 4), 0, 2),
        ((1, 2, 3, 4, 4), 0, 2),
        ((1, 1, 1, 1, 1, 1), 0, 3),
    ],
)
def test_one_die_at_the_difficulty_succeeds_and_the_winner_gets_keywords(story, dice, successes, budget):
    story.roll(*dice)
    check = story.other.last_check
    assert (check.success, check.successes, check.dice) == (successes > 0, successes, dice)
    winner, loser = (story.player, story.gm) if successes else (story.gm, story.player)
    assert getattr(winner.prompt("juggernaut.impose"), "budget", None) == (budget or None)
    assert loser.prompt("juggernaut.impose") is None


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "juggernaut.needs_a_difficulty"),
        ({"difficulty": 0}, "invalid"),
        ({"difficulty": 11}, "invalid"),
        ({"kind": "attack", "difficulty": 5}, "juggernaut.needs_an_enemy"),
        ({"enemy": "nobody"}, "character.unknown"),
    ],
)
def test_a_call_needs_a_difficulty_or_an_enemy(story, fields, code):
    assert story.gm.refused("juggernaut.call", character=story.pc, **fields) == code


def test_only_the_gm_calls_and_only_in_a_session(story):
    assert story.player.refused("juggernaut.call", character=story.pc, difficulty=1) == "role.gm_only"
    story.gm.do("session.end")
    assert story.gm.refused("juggernaut.call", character=story.pc, difficulty=1) == "session.not_open"


def test_a_background_must_be_on_the_sheet_and_counts_once(story):
    story.gm.do("juggernaut.call", character=story.pc, difficulty=5)
    assert story.player.refused("juggernaut.roll", backgrounds=[DIVER]) == "juggernaut.no_such_background"
    assert story.player.refused("juggernaut.roll", backgrounds=[BAKER, BAKER]) == "juggernaut.listed_twice"
    assert story.other.refused("juggernaut.roll") == "prompt.not_asked"
    story.player.do("juggernaut.roll")
    assert len(story.gm.last_check.dice) == 1


def test_different_characters_check_side_by_side_but_each_one_at_a_time(story):
    story.gm.do("juggernaut.call", character=story.pc, difficulty=5)
    story.gm.do("juggernaut.call", character=story.friend, difficulty=8)
    assert story.gm.refused("juggernaut.call", character=story.pc, difficulty=5) == "juggernaut.already_checking"
    story.player.do("juggernaut.roll", backgrounds=[BAKER], dice=[6, 6])
    story.other.do("juggernaut.roll", dice=[6])
    assert story.player.prompt("juggernaut.impose").success
    assert story.gm.prompt("juggernaut.impose").character.id == story.friend


def test_the_gm_answers_a_request_with_a_difficulty_and_unticks_what_does_not_apply(story):
    story.gm.do("juggernaut.grant", character=story.pc, text="밧줄")
    story.player.do(
        "juggernaut.ask", character=story.pc, intent="벽을 탄다", backgrounds=[KEEPER, BAKER], temporary=["밧줄"]
    )
    assert story.player.refused("juggernaut.approve", difficulty=1) == "role.gm_only"
    assert story.gm.refused("juggernaut.approve") == "juggernaut.needs_a_difficulty"
    (called,) = story.gm.do("juggernaut.approve", difficulty=7, backgrounds=[KEEPER], temporary=[])
    assert (called.difficulty, called.intent, called.unticked) == (7, "벽을 탄다", (BAKER, "밧줄"))
    assert story.player.refused("juggernaut.roll", backgrounds=[BAKER]) == "juggernaut.not_ticked"
    assert story.player.refused("juggernaut.roll", temporary=["밧줄"]) == "juggernaut.not_ticked"
    story.player.do("juggernaut.roll", dice=[7, 1, 1])
    assert (story.gm.last_check.success, story.sheet.temporary) == (True, ("밧줄",))


def test_the_gm_cannot_spend_a_temporary_background_that_was_not_offered(story):
    story.gm.do("juggernaut.grant", character=story.pc, text="밧줄")
    story.player.do("juggernaut.ask", character=story.pc)
    assert story.gm.refused("juggernaut.approve", difficulty=5, temporary=["밧줄"]) == "juggernaut.not_ticked"


def test_a_background_lost_while_the_check_waits_drops_out_of_it(story):
    story.gm.do("juggernaut.grant", character=story.pc, text="밧줄")
    story.player.do("juggernaut.ask", character=story.pc, backgrounds=[BAKER], temporary=["밧줄"])
    story.gm.do("juggernaut.approve", difficulty=5)
    story.gm.do("juggernaut.revoke", character=story.pc, text="밧줄")
    story.player.do("juggernaut.roll")
    assert len(story.gm.last_check.dice) == 2


def test_a_player_asks_for_their_own_character_and_can_think_better_of_it(story):
    assert story.other.refused("juggernaut.ask", character=story.pc) == "character.not_yours"
    story.player.do("juggernaut.ask", character=story.pc)
    assert story.player.actions[0].barred.code == "juggernaut.already_checking"
    story.player.do("juggernaut.withdraw")
    assert not story.gm.spotlight.waiting


@pytest.mark.parametrize("difficulty", [1, 4, 10])
def test_the_odds_agree_with_counting_every_roll(story, difficulty):
    by_pool = story.gm.ask("juggernaut.odds", character=story.pc, difficulty=difficulty).by_pool
    assert [odds.pool for odds in by_pool] == [1, 2, 3, 4]
    for odds in by_pool:
        rolls = [sum(face >= difficulty for face in dice) for dice in product(range(1, 11), repeat=odds.pool)]
        assert odds.success == sum(successes >= 1 for successes in rolls) / len(rolls)
        assert odds.keyword == sum(successes >= 2 for successes in rolls) / len(rolls)


def test_the_odds_follow_the_ticked_backgrounds(story):
    (odds,) = story.gm.ask("juggernaut.odds", character=story.pc, difficulty=6, backgrounds=[KEEPER]).by_pool
    assert (odds.pool, odds.success, odds.keyword, odds.keywords_against) == (3, 0.875, 0.5, 1)
