from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from statistics import mean

import pytest

from rules.breach.cards import DECK, VALUES
from rules.breach.fate import best_keepable
from rules.breach.odds import chance_of_beating, chance_of_beating_first, chance_of_keeping
from rules.breach.piles import FateDeck
from tests.games.breach.player import fated
from tests.games.breach.story import Story


def test_the_order_of_suits_makes_the_twist_deck(story):
    assert " ".join(story.sheet.twist_deck.cards) == "AS 2C 3D 4H 5S 6C 7D 8H 9S 10C JD QH KS"
    assert story.player.refused("breach.create", name="둘", twist=list("SSHD")) == "breach.twist_needs_each_suit"


def test_a_hand_is_its_owners_alone(story):
    story.call(30)
    story.flip("6D")
    assert story.sheet.hand == ("2C", "4H", "9S")
    for sitter in (story.gm, story.other):
        assert sitter.sheet(story.clara).hand_size == 3
        assert "hand" not in sitter.sheet(story.clara).model_dump()
        assert sitter.everything_visible().count('"9S"') == sitter.everything_visible().count('"5S"')


def test_a_hand_that_cannot_help_is_asked_all_the_same_and_the_gm_cannot_spend_it(story):
    story.call(30)
    story.flip("6D")
    assert story.asked == ["breach.cheat"]
    for card in ("9S", "5S"):
        assert story.gm.refused("breach.cheat", card=card, on_behalf_of=story.player.id) == "prompt.personal"
        assert story.gm.refused("breach.cheat", card=card) == "prompt.not_asked"


def test_the_gm_deals_up_to_five(story):
    (dealt,) = story.gm.do("breach.deal", character=story.clara, count=4)
    assert (dealt.count, len(story.sheet.hand)) == (2, 5)
    assert story.gm.refused("breach.deal", character=story.clara) == "breach.hand_full"


def test_real_cards_are_entered_by_their_owner_so_the_gm_cannot_probe_a_hand():
    story = Story(table_dice=True)
    for card in ("9S", "5S"):
        assert story.gm.refused("breach.deal", character=story.clara, cards=[card]) == "cards.too_many_entered"
    story.gm.do("breach.deal", character=story.clara)
    assert story.gm.refused("breach.draw", character=story.clara) == "character.not_yours"
    story.player.do("breach.draw", character=story.clara, cards=["KS"])
    assert story.sheet.hand == ("2C", "4H", "9S", "KS")


def test_swapping_a_twist_card_shows_nothing_of_the_hand():
    held, not_held = Story(), Story()
    held.gm.do("breach.swap_twist", character=held.clara, remove="9S", add="RJ")
    not_held.gm.do("breach.swap_twist", character=held.clara, remove="5S", add="RJ")
    assert (held.sheet.hand, not_held.sheet.hand) == (("2C", "4H", "RJ"), ("2C", "4H", "9S"))
    assert held.sheet.twist_deck.left == not_held.sheet.twist_deck.left == 10
    assert (
        held.gm.refused("breach.swap_twist", character=held.clara, remove="9S", add="9H") == "breach.not_in_twist_deck"
    )
    assert (
        held.gm.refused("breach.swap_twist", character=held.clara, remove="AS", add="RJ")
        == "breach.already_in_twist_deck"
    )


def test_an_empty_twist_deck_takes_back_its_discards(story):
    for _ in range(11):
        story.call(40, skill=None)
        story.player.do("breach.assume_ten", suit="H")
        story.player.do("breach.cheat", card=story.sheet.hand[0])
        story.gm.do("breach.deal", character=story.clara)
    assert (story.sheet.hand_size, story.sheet.twist_deck.left, story.sheet.twist_deck.discards) == (3, 10, ())


def test_an_empty_fate_deck_takes_back_its_discards_but_not_the_cards_on_the_table(story):
    story.leave_in_deck("KH")
    story.call(plus=1)
    assert story.player.refused("breach.flip", cards=["KH", "KH"]) == "cards.not_in_pile"
    assert story.flip("KH", "2D")[0].type == "breach.reshuffled"
    assert (story.sheet.fate_deck.left, story.sheet.hand_size) == (52, 3)


def test_published_draws_come_on_a_reshuffle_and_after_dramatic_time():
    story = Story(published_draws=True)
    story.call(30)
    story.flip("2H")
    story.player.do("breach.cheat", card="2C")
    story.fight()
    story.gm.do("breach.end_drama")
    assert story.sheet.hand_size == 3
    story.leave_in_deck()
    story.call()
    story.player.do("breach.flip")
    assert (story.sheet.hand_size, story.other.sheet(story.otto).hand_size) == (4, 3)


@pytest.mark.parametrize("shared", [False, True])
def test_fate_decks_are_each_characters_own_unless_the_room_shares_one(shared):
    story = Story(shared_fate_deck=shared)
    story.call()
    story.flip("KH")
    story.gm.do("breach.call", character=story.otto, aspect="grace", target=5)
    if shared:
        assert story.other.refused("breach.flip", cards=["KH"]) == "cards.not_in_pile"
        assert (story.sheet.fate_deck, story.gm.spotlight.table.fate_deck.discards) == (None, ("KH",))
    else:
        story.other.do("breach.flip", cards=["KH"])
        assert story.outcome == (True, 15)


def test_a_session_starts_shuffled_and_a_latecomer_is_dealt_in(story):
    story.call()
    story.flip("KH")
    story.gm.do("session.end")
    assert story.sheet.hand == ()
    story.gm.do("session.start")
    assert (story.sheet.fate_deck.left, story.sheet.hand_size) == (54, 3)
    assert story.other.sheet(fated(story.other, "지각생")).hand_size == 3


def test_an_archive_puts_hands_back_to_be_drawn_again(story):
    story.table.state = story.table.game.without_secrets(story.table.state)
    assert (story.sheet.hand, story.sheet.twist_deck.owed) == ((), 3)
    story.player.do("breach.draw", character=story.clara, cards=["AS", "5S", "KS"])
    assert story.sheet.hand == ("AS", "5S", "KS")
    assert story.player.refused("breach.draw", character=story.clara) == "breach.nothing_to_draw"


@pytest.mark.parametrize("fate", range(-3, 4))
@pytest.mark.parametrize("needed", [0, 1, 8, 14, 15])
def test_the_odds_are_those_of_trying_every_flip(needed, fate):
    left = ["BJ", "RJ", "AH", "3S", "7D", "8D", "8C", "JH", "KS"]
    flips = list(combinations(left, 1 + abs(fate)))
    good = sum(VALUES[best_keepable(flip, fate)] >= needed for flip in flips)
    deck = FateDeck(discards=tuple(card for card in DECK if card not in left))
    assert chance_of_keeping(needed, deck, fate) == Fraction(good, len(flips))


def test_the_gm_sees_the_odds_of_the_cards_that_are_left(story):
    terms = {"character": story.clara, "aspect": "grace", "skill": "pistol", "target": 10}
    assert story.gm.ask("breach.odds", **terms).success == 29 / 54
    story.leave_in_deck("KH")
    assert story.gm.ask("breach.odds", **terms).success == 1
    assert story.gm.ask("breach.odds", **terms, plus=1).success == 52 / 53


def test_a_gm_who_takes_over_a_character_is_not_shown_its_hand(story):
    held = len(story.gm.now.character(story.clara).twist.hand)
    story.table.seats = [seat.but(removed=seat.id == story.player.id) for seat in story.table.seats]
    story.gm.do("character.assign", character=story.clara, seat=story.gm.id)
    twist = story.gm.now.character(story.clara).twist
    assert held
    assert (twist.hand, twist.owed) == ((), held)


@pytest.mark.parametrize(("lead", "fate", "rival_fate"), list(product((-4, 0, 1), (-1, 0, 2), (-2, 1))))
@pytest.mark.parametrize("shared", [False, True])
def test_the_odds_between_players_are_those_of_trying_every_pair_of_flips(lead, fate, rival_fate, shared):
    left = ["BJ", "RJ", "AH", "3S", "7D", "8D", "8C", "JH"]
    outcomes = [
        lead + VALUES[best_keepable(ours, fate)] >= VALUES[best_keepable(theirs, rival_fate)]
        for ours, theirs in product(combinations(left, 1 + abs(fate)), combinations(left, 1 + abs(rival_fate)))
        if not (shared and set(ours) & set(theirs))
    ]
    deck = FateDeck(discards=tuple(card for card in DECK if card not in left))
    chance = chance_of_beating(lead, deck, fate, None if shared else deck, rival_fate)
    assert chance == Fraction(sum(outcomes), len(outcomes))


def test_the_gm_sees_the_odds_between_players_from_each_ones_deck(story):
    aggressor, defender = ({"character": each, "aspect": "grace"} for each in (story.clara, story.otto))
    story.leave_in_deck("2H")
    # A 2 ties the four 2s, and beats the aces and the black joker.
    assert story.gm.ask("breach.opposed_odds", aggressor=aggressor, defender=defender).success == 9 / 54


def every_flip(pile, discards, fate):
    """The kept card's value, and the pile and discards that it leaves."""
    count, certain = 1 + abs(fate), ()
    if len(pile) < count:
        count, certain, pile, discards = count - len(pile), tuple(pile), discards, set()
    for drawn in combinations(pile, count):
        kept = best_keepable(certain + drawn, fate)
        yield VALUES[kept], pile - {*drawn}, discards | {*certain, *drawn} - {kept}


@pytest.mark.parametrize(("left", "fate", "rival_fate"), [(0, 0, 0), (1, 0, 1), (1, -1, 2), (2, 1, -1), (3, 2, -2)])
@pytest.mark.parametrize("lead", [-3, 0, 1])
def test_the_odds_follow_a_shared_deck_through_its_reshuffle_whoever_flips_first(left, fate, rival_fate, lead):
    cards = ["8D", "3S", "RJ", "BJ", "AH", "7D", "8C", "JH"]
    deck = FateDeck(discards=tuple(cards[left:]), face_up=tuple(card for card in DECK if card not in cards))

    def tried(first_fate, second_fate, wins):
        firsts = every_flip({*cards[:left]}, {*cards[left:]}, first_fate)
        return mean(
            mean(Fraction(wins(first, second)) for second, *_ in every_flip(pile, discards, second_fate))
            for first, pile, discards in firsts
        )

    assert chance_of_beating_first(lead, deck, fate, rival_fate) == tried(fate, rival_fate, lambda a, b: lead + a >= b)
    assert chance_of_beating(lead, deck, fate, None, rival_fate) == tried(rival_fate, fate, lambda b, a: lead + a >= b)


def test_the_gm_sees_both_odds_when_the_shared_deck_has_one_card_for_two_players():
    story = Story(shared_fate_deck=True)
    last_king = FateDeck(discards=tuple(card for card in DECK if card != "KH"))
    story.table.state = replace(story.table.state, table=story.table.state.table.but(fate=last_king))
    aggressor, defender = ({"character": each, "aspect": "charm"} for each in (story.clara, story.otto))
    odds = story.gm.ask("breach.opposed_odds", aggressor=aggressor, defender=defender)
    # Only the red joker beats the king, and the three other kings tie it.
    assert (odds.success, odds.if_defender_first) == (52 / 53, 4 / 53)
