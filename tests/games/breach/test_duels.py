import pytest

from tests.games.breach.story import Story


@pytest.mark.parametrize(
    ("card", "outcome"),
    [("AH", (False, 4)), ("6H", (False, 9)), ("7H", (True, 10)), ("JH", (True, 14)), ("KD", (True, 16))],
)
def test_aspect_rank_and_card_meet_the_target(story, card, outcome):
    story.call(10)
    story.flip(card)
    assert story.outcome == outcome


@pytest.mark.parametrize(
    ("plus", "minus", "count"), [(0, 0, 1), (1, 1, 1), (2, 1, 2), (0, 2, 3), (5, 0, 4), (0, 5, 4), (5, 4, 2)]
)
def test_modifiers_cancel_and_stop_at_three(story, plus, minus, count):
    story.call(plus=plus, minus=minus)
    assert story.player.prompt("breach.flip").count == count


def test_a_plus_keeps_any_card_that_was_flipped(story):
    story.call(plus=1)
    story.flip("2H", "10D")
    assert story.player.refused("breach.choose", card="KD") == "breach.card_not_flipped"
    story.player.do("breach.choose", card="2H")
    assert story.outcome == (False, 5)


def test_a_minus_keeps_the_lowest_without_asking_and_cannot_be_cheated(story):
    story.call(minus=1)
    story.flip("3H", "10S")
    assert (story.outcome, story.asked) == ((False, 6), [])
    assert story.player.refused("breach.cheat", card="9S") == "breach.no_cheat_with_minus"


def test_a_minus_chooses_between_equal_lowest_cards(story):
    story.call(minus=2)
    story.flip("8H", "8S", "KD")
    assert story.player.refused("breach.choose", card="KD") == "breach.must_keep_lowest"
    story.player.do("breach.choose", card="8S")
    assert story.asked == ["breach.trigger"]


def test_the_red_joker_beats_a_minus_and_takes_the_suit_its_player_names(story):
    story.call(minus=1)
    story.flip("2H", "RJ")
    story.player.do("breach.choose", card="RJ", suit="S")
    assert (story.outcome, story.asked) == ((True, 17), ["breach.trigger"])


@pytest.mark.parametrize(("suit", "asked"), [("H", []), (None, ["breach.trigger"])])
def test_a_lone_red_joker_asks_for_its_suit_and_is_any_suit_until_named(story, suit, asked):
    story.call()
    story.flip("RJ")
    story.player.do("breach.choose", card="RJ", suit=suit)
    assert story.asked == asked


def test_the_black_joker_must_be_kept_and_cannot_be_cheated(story):
    story.call(plus=2)
    story.flip("KS", "RJ", "BJ")
    assert (story.outcome, story.asked) == ((False, 3), [])
    assert story.player.refused("breach.cheat", card="9S") == "breach.no_cheat_black_joker"


def test_cheating_replaces_the_card_once_with_one_that_is_held(story):
    story.call(20)
    story.flip("4C")
    assert story.player.refused("breach.cheat", card="KS") == "breach.card_not_held"
    story.player.do("breach.cheat", card="4H")
    assert (story.outcome, story.asked) == ((False, 7), [])
    sheet = story.sheet
    assert (sheet.hand, sheet.twist_deck.discards, sheet.fate_deck.discards) == (("2C", "9S"), ("4H",), ("4C",))


def test_a_named_skill_at_rank_zero_cannot_be_cheated_but_a_bare_aspect_can(story):
    story.call(skill="lore")
    story.flip("2H")
    assert story.player.refused("breach.cheat", card="9S") == "breach.no_cheat_unskilled"
    story.call(skill=None)
    story.flip("3H")
    assert story.asked == ["breach.cheat"]


@pytest.mark.parametrize(("option", "asked"), [(False, []), (True, ["breach.cheat"])])
def test_a_success_is_cheated_only_by_the_rooms_option(option, asked):
    story = Story(cheat_on_success=option)
    story.call()
    story.flip("KH")
    assert story.asked == asked


def test_an_empty_hand_is_not_asked_to_cheat(story):
    for flipped, card in zip(("2H", "3H", "5H"), story.sheet.hand, strict=True):
        story.call(30)
        story.flip(flipped)
        story.player.do("breach.cheat", card=card)
    story.call(30)
    story.flip("6H")
    assert story.asked == []


def test_one_trigger_of_the_final_suit_fires(story):
    story.call()
    story.flip("4C")
    story.player.do("breach.cheat", card="9S")
    assert story.player.refused("breach.trigger", name="도탄") == "breach.trigger_does_not_match"
    (fired,) = story.player.do("breach.trigger", name="급소")
    assert fired.trigger.name == story.gm.last_check.duel.sides[0].trigger == "급소"
    assert story.player.refused("breach.trigger", name="속사") == "prompt.not_asked"


@pytest.mark.parametrize(("card", "names"), [("KD", ["any", "always"]), ("2D", ["failure", "always"])])
def test_triggers_match_by_skill_and_outcome(card, names):
    triggers = [
        {"name": "any", "suit": "D"},
        {"name": "other skill", "suit": "D", "skill": "blade"},
        {"name": "other suit", "suit": "H", "when": "always"},
        {"name": "failure", "suit": "D", "when": "failure"},
        {"name": "always", "suit": "D", "skill": "권총", "when": "always"},
    ]
    story = Story({"triggers": triggers})
    story.call()
    story.flip(card)
    if story.asked == ["breach.cheat"]:
        story.player.do("breach.accept")
    assert [trigger.name for trigger in story.player.prompt("breach.trigger").triggers] == names


def test_assuming_ten_flips_nothing_and_fires_no_trigger(story):
    story.call()
    story.player.do("breach.assume_ten", suit="S")
    assert (story.outcome, story.asked, story.sheet.fate_deck.left) == ((True, 13), [], 54)


def test_an_assumed_ten_can_be_cheated_and_still_fires_no_trigger(story):
    story.gm.do("breach.swap_twist", character=story.clara, remove="9S", add="QS")
    story.call(15)
    story.player.do("breach.assume_ten", suit="H")
    story.player.do("breach.cheat", card="QS")
    assert (story.outcome, story.asked) == ((True, 15), [])


@pytest.mark.parametrize(
    ("terms", "drama", "code"),
    [
        ({"must_flip": True}, False, "breach.ten_barred"),
        ({"minus": 1}, False, "breach.no_ten_with_minus"),
        ({}, True, "breach.no_ten_in_drama"),
    ],
)
def test_assuming_ten_says_why_it_is_barred(story, terms, drama, code):
    if drama:
        story.fight()
    story.call(**terms)
    assert story.player.offer("breach.assume_ten") is None
    assert story.player.refused("breach.assume_ten", suit="H") == code


def oppose(story, aggressor, defender):
    terms = {"aspect": "grace"}
    story.gm.do(
        "breach.oppose", aggressor={"character": story.clara, **terms}, defender={"character": story.otto, **terms}
    )
    story.other.do("breach.flip", cards=[defender])
    assert story.gm.last_check is None
    story.flip(aggressor)


def test_the_aggressor_takes_a_tie_and_only_the_loser_is_asked(story):
    oppose(story, "7H", "7D")
    assert story.player.prompt("breach.cheat") is None
    story.other.do("breach.accept")
    assert (story.outcome, story.asked) == ((True, 9), [])


def test_the_lower_total_cheats_first_and_the_other_may_answer(story):
    oppose(story, "3H", "7D")
    assert [option.wins for option in story.player.prompt("breach.cheat").options] == [False, False, True]
    story.player.do("breach.cheat", card="9S")
    story.other.do("breach.cheat", card="KS")
    assert (story.outcome, story.asked) == ((False, 11), [])


def test_characters_duel_side_by_side_but_each_one_at_a_time(story):
    story.call()
    story.gm.do("breach.call", character=story.otto, aspect="willpower", target=8)
    assert story.asked == ["breach.flip"] * 2
    assert story.gm.refused("breach.call", character=story.clara, aspect="might", target=5) == "breach.already_dueling"
    assert story.gm.refused("breach.call", character=story.guard, aspect="might", target=5) == "breach.npc_has_no_cards"


def test_skipping_flips_for_the_absent_and_spends_none_of_their_hand(story):
    story.call(30, plus=1)
    step = story.gm.spotlight.waiting[0].step
    story.gm.do("step.skip", step=step, cards=["2H", "QH"])
    story.gm.do("step.skip", step=step)
    story.gm.do("step.skip", step=step)
    assert (story.outcome, story.asked, story.sheet.hand_size) == ((False, 15), [], 3)


def test_one_call_gives_several_characters_a_duel_each(story):
    story.call(also=[story.otto, story.clara])
    duels = [step.standing for step in story.table.state.pending]
    assert [(duel.sides[0].character.id, duel.target) for duel in duels] == [(story.clara, 10), (story.otto, 10)]
