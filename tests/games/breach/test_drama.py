import pytest

from tests.games.breach.player import GUARD
from tests.games.breach.story import Story


def order(story):
    return [(flip.character.id, flip.total) for flip in story.gm.spotlight.table.drama.order]


def test_initiative_is_flipped_each_round_and_ties_go_to_players(story):
    story.gm.do("breach.start_drama", characters=[story.guard, story.clara, story.otto], cards=["4D", "BJ"])
    assert order(story) == [(story.clara, 5), (story.guard, 5), (story.otto, 1)]
    story.player.do("breach.end_turn")
    story.gm.do("breach.end_turn")
    story.other.do("breach.end_turn", cards=["2D", "RJ"])
    assert order(story) == [(story.otto, 15), (story.guard, 5), (story.clara, 3)]
    assert (story.gm.spotlight.table.drama.round, story.sheet.ap, story.gm.sheet(story.otto).ap) == (2, 0, 2)


def test_acting_out_of_turn_is_refused_with_the_reason(story):
    attack = {"character": story.clara, "target": story.guard}
    assert story.player.refused("breach.attack", **attack) == "breach.no_drama"
    story.fight("AD")
    assert story.player.refused("breach.attack", **attack) == "breach.not_your_turn"
    assert story.player.refused("breach.end_turn") == "breach.not_your_turn"
    story.gm.do("breach.end_turn")
    story.player.do("breach.attack", **attack)
    assert story.player.refused("breach.end_turn") == "breach.attack_unfinished"


def test_a_turn_has_two_ap_one_free_action_and_a_third_ap_by_grant(story):
    story.fight()
    mine = {"character": story.clara}
    story.player.do("breach.act", **mine, cost=0)
    assert story.player.refused("breach.act", **mine, cost=0) == "breach.free_action_used"
    story.player.do("breach.act", **mine, cost=2, text="달린다")
    assert story.player.refused("breach.attack", **mine, target=story.guard) == "breach.not_enough_ap"
    assert story.player.spotlight.offers == ()
    story.gm.do("breach.grant_ap")
    assert story.gm.refused("breach.grant_ap") == "breach.third_ap_granted"
    story.player.do("breach.act", **mine)
    assert story.sheet.ap == 0


def test_a_weapon_costs_its_own_ap_and_bare_hands_are_always_there():
    story = Story({"weapons": [{"name": "대포", "aspect": "might", "damage": [3, 5, 8], "ap": 2}]})
    story.fight()
    story.shoot("BJ", unarmed=True)
    assert (story.gm.last_check.duel.sides[0].skill, story.sheet.ap) == ("brawl", 1)
    attack = {"character": story.clara, "target": story.guard}
    assert story.player.refused("breach.attack", **attack) == "breach.not_enough_ap"
    assert story.player.refused("breach.attack", **attack, weapon="칼") == "breach.no_such_weapon"


@pytest.mark.parametrize(("margin", "fate"), [(0, -2), (1, -1), (5, -1), (6, 0), (10, 0), (11, 1)])
def test_the_margin_of_a_hit_modifies_its_damage_flip(story, margin, fate):
    story.set(story.guard, "defense", 16 - margin)
    story.fight()
    story.shoot("KH")
    prompt = story.player.prompt("breach.flip")
    assert (prompt.purpose, prompt.fate, prompt.count) == ("damage", fate, 1 + abs(fate))


@pytest.mark.parametrize(
    ("card", "armor", "severity", "dealt"),
    [
        ("BJ", 0, "none", 0),
        ("5S", 0, "weak", 2),
        ("6S", 0, "moderate", 3),
        ("10S", 1, "moderate", 2),
        ("JS", 0, "severe", 5),
        ("RJ", 0, "critical", 5),
        ("AS", 4, "weak", 1),
    ],
)
def test_the_card_sets_the_damage_with_no_cheat_or_trigger(story, card, armor, severity, dealt):
    story.set(story.guard, "armor", armor)
    story.fight()
    story.shoot("KH")
    story.flip(card)
    assert (story.gm.spotlight.table.last_hit.severity, story.gm.sheet(story.guard).wounds) == (severity, 6 - dealt)
    assert story.asked == ["breach.end_turn"]


@pytest.mark.parametrize(("cards", "asked"), [(("2S", "QS"), "breach.choose"), (("JS", "QS"), "breach.end_turn")])
def test_a_damage_card_is_chosen_only_where_it_matters(story, cards, asked):
    story.set(story.guard, "defense", 2)
    story.fight()
    story.shoot("KH")
    story.flip(*cards)
    assert story.asked == [asked]


def test_a_miss_deals_nothing(story):
    story.fight()
    story.shoot("6H")
    story.player.do("breach.accept")
    assert (story.asked, story.gm.sheet(story.guard).wounds) == (["breach.end_turn"], 6)


def test_a_player_defends_against_an_npc_and_meeting_its_attack_avoids_the_hit(story):
    story.fight("AD")
    story.gm.do("breach.attack", character=story.guard, target=story.clara)
    story.flip("6H")
    assert (story.outcome, story.asked, story.sheet.wounds) == ((True, 9), ["breach.end_turn"], 4)


def test_an_npcs_damage_comes_from_its_victims_deck_at_its_best_card(story):
    story.set(story.guard, "attack", 16)
    story.fight("AD")
    story.gm.do("breach.attack", character=story.guard, target=story.clara)
    story.flip("2H")
    story.player.do("breach.accept")
    story.flip("3H", "KH")
    assert (story.sheet.wounds, story.asked) == (1, ["breach.end_turn"])
    assert story.sheet.fate_deck.discards == ("AD", "2H", "3H", "KH")


def test_attacking_a_player_is_a_duel_between_the_two(story):
    story.fight()
    story.player.do("breach.attack", character=story.clara, target=story.otto)
    story.flip("KH")
    story.other.do("breach.flip", cards=["5H"])
    story.other.do("breach.accept")
    story.flip("7H")
    assert story.gm.sheet(story.otto).wounds == 1


def test_whoever_is_down_loses_their_turn_and_cannot_be_attacked(story):
    story.set(story.guard, "wounds", 1)
    story.fight()
    story.shoot("KH")
    assert story.flip("KD")[-1].type == "breach.downed"
    assert story.player.refused("breach.attack", character=story.clara, target=story.guard) == "breach.is_down"
    story.player.do("breach.end_turn", cards=["2D"])
    assert order(story) == [(story.clara, 3)]


def test_npcs_do_not_attack_each_other(story):
    dog = story.gm.create("breach.add_npc", "들개", **GUARD)
    story.fight("AD")
    assert story.gm.refused("breach.attack", character=story.guard, target=dog) == "breach.npc_against_npc"


def test_characters_join_and_leave_a_fight(story):
    story.fight()
    story.gm.do("breach.join_drama", character=story.otto, cards=["KD"])
    story.gm.do("breach.leave_drama", character=story.clara)
    story.gm.do("character.remove", character=story.guard)
    assert (order(story), story.gm.spotlight.table.turn) == ([(story.otto, 14)], story.otto)


def test_ending_dramatic_time_clears_an_attack_and_its_cards(story):
    story.fight()
    story.shoot("2H")
    story.gm.do("breach.end_drama")
    assert (story.asked, story.sheet.ap, story.sheet.fate_deck.discards) == ([], 0, ("QD", "2H"))


def test_wounds_outlast_a_session_until_the_gm_heals_everyone(story):
    assert story.gm.refused("breach.rest") == "breach.nobody_wounded"
    story.set(story.clara, "wounds", 1)
    story.set(story.guard, "wounds", 1)
    story.fight()
    assert story.gm.refused("breach.rest") == "breach.no_rest_in_drama"
    story.gm.do("session.end")
    assert story.sheet.wounds == 1
    story.gm.do("breach.rest")
    assert (story.sheet.wounds, story.gm.sheet(story.guard).wounds) == (4, 1)


def test_dramatic_time_holds_each_character_once_and_nobody_fights_themself(story):
    story.fight()
    assert story.gm.refused("breach.start_drama", characters=[story.otto]) == "breach.already_in_drama"
    assert story.gm.refused("breach.join_drama", character=story.clara) == "breach.already_joined"
    assert story.gm.refused("breach.leave_drama", character=story.otto) == "breach.not_in_drama"
    assert story.player.refused("breach.attack", character=story.clara, target=story.clara) == "breach.against_oneself"
