from dataclasses import replace

import pytest

from tests.games.buddy.night import Night


def again(night):
    return night.minji.refused("buddy.imprint", character=night.a, partner=night.b)


def sublimate(night, **fields):
    night.minji.do("buddy.sublimate", character=night.a, lois="도하", **{"boon": "dice"} | fields)


def test_an_imprint_marks_the_lois_that_is_held_and_takes_one_that_is_not():
    night = Night(lois=[{"name": "도하", "positive": "신뢰"}])
    night.imprint(mark="초승달", place="손목")
    assert [(lois.positive, lois.imprint) for lois in night.sheet().lois] == [("신뢰", night.b)]
    assert [(lois.name, lois.imprint) for lois in night.sheet(night.b).lois] == [("서윤", night.a)]
    night.doyun.do("buddy.mark", character=night.b, mark="보름달", place="손목")
    assert (night.sheet().imprint.mark, again(night)) == ("보름달", "buddy.already_imprinted")


@pytest.mark.parametrize(
    ("lois", "code"),
    [
        ([{"name": name} for name in "가나다라마바사"], "buddy.no_lois_slot"),
        ([{"name": "도하", "state": "titus"}], "buddy.lois_cannot_be_marked"),
    ],
)
def test_an_imprint_needs_a_lois_to_live_in(lois, code):
    assert again(Night(lois=lois)) == code


def test_an_imprinted_pair_moves_what_both_agree_on_and_may_calm_the_giver(night):
    night.imprint()
    night.gm.do("buddy.inflict", character=night.a, status="berserk")
    night.declare()
    night.doyun.do("buddy.share", amount=30)
    night.minji.do("buddy.consent", agree=False)
    night.minji.do("buddy.share", amount=50, calm=True)
    assert night.rates == (32, 32)
    night.agree(night.doyun)
    assert (night.rates, night.sheet().statuses, night.table.state.pending) == ((0, 64), (), ())


def test_a_berserk_receiver_cannot_pair_even_when_imprinted(night):
    night.imprint()
    night.gm.do("buddy.inflict", character=night.b, status="berserk")
    assert night.minji.refused("buddy.pair", giver=night.a, receivers=[night.b]) == "buddy.receiver_berserk"


def test_the_bar_on_others_holds_both_until_the_titus_is_sublimated(night):
    seoa, c = night.third()

    def assert_barred():
        for partner in (night.a, night.b):
            assert seoa.refused("buddy.pair", giver=c, receivers=[partner]) == "buddy.imprinted_elsewhere"
            assert seoa.refused("buddy.imprint", character=c, partner=partner) == "buddy.imprinted_elsewhere"

    night.imprint()
    assert_barred()
    night.break_imprint()
    assert_barred()
    sublimate(night)
    assert all(opening.barred is None for opening in seoa.spotlight.table.pairings)


def test_the_bar_follows_a_character_to_a_room_without_its_partner(night):
    seoa, c = night.third()
    night.imprint()
    night.doyun.do("character.remove", character=night.b)
    assert seoa.refused("buddy.pair", giver=c, receivers=[night.a]) == "buddy.imprinted_elsewhere"


def test_turning_titus_shakes_both_at_no_action_and_ends_the_benefits(night):
    night.imprint()
    night.fight()
    night.minji.do("buddy.titus", character=night.a, lois="도하")
    assert [sitter.prompt("buddy.roll").difficulty for sitter in (night.minji, night.doyun)] == [9, 9]
    for sitter in (night.minji, night.doyun):
        sitter.do("buddy.roll", dice=[9, 1, 1])
    assert (night.acting, night.told("buddy.turned_titus")[0].pair) == (night.a, night.sheet().pair)
    night.pair(1, 2)
    assert night.rates[:2] == (31, 37)


def test_an_agreed_share_lapses_into_dice_if_the_imprint_breaks_first(night):
    night.imprint()
    night.declare()
    night.minji.do("buddy.share", amount=10)
    night.break_imprint()
    night.agree(night.doyun)
    assert (night.rates, night.minji.prompt("buddy.roll").purpose) == ((34, 34), "pairing")


def test_it_counts_in_backtrack_and_becomes_fixed_at_after_play(night):
    night.imprint()
    night.doyun.do("buddy.backtrack", character=night.b, dice=[7])
    assert (night.sheet(night.b).encroachment, night.sheet(night.b).lois[0].fixed) == (25, False)
    night.gm.do("buddy.set_phase", phase="after_play")
    assert night.sheet(night.b).lois[0].fixed


def test_an_unsublimated_titus_cannot_be_erased_and_carries_over(night):
    night.imprint()
    night.break_imprint()
    night.gm.do("buddy.next_scenario")
    assert night.minji.refused("buddy.erase_lois", character=night.a, lois="도하") == "buddy.imprint_cannot_be_erased"
    assert (night.sheet().lois[-1].state, again(night)) == ("titus", "buddy.titus_unsublimated")


def test_they_imprint_again_only_at_a_later_pre_play(night):
    night.imprint()
    pair = night.sheet().pair
    night.break_imprint()
    sublimate(night, boon="damage")
    assert again(night) == "buddy.retake_at_pre_play"
    night.gm.do("buddy.next_scenario")
    night.gm.do("buddy.set_phase", phase="opening")
    assert again(night) == "buddy.retake_at_pre_play"
    night.gm.do("buddy.set_phase", phase="pre_play")
    night.imprint()
    assert night.sheet().imprint.pair == pair


def test_taking_the_partner_back_as_a_plain_lois_needs_the_gms_leave(night):
    night.imprint()
    night.break_imprint()
    sublimate(night)
    night.minji.do("buddy.erase_lois", character=night.a, lois="도하")
    take = {"character": night.a, "entry": {"name": "도하"}}
    assert night.gm.refused("buddy.take_lois", **take) == "buddy.retake_at_pre_play"
    night.gm.do("buddy.next_scenario")
    assert night.minji.refused("buddy.take_lois", **take) == "buddy.retake_needs_gm"
    assert night.minji.refused("buddy.rewrite_lois", lois="어머니", **take) == "buddy.retake_needs_gm"
    night.gm.do("buddy.take_lois", **take)
    assert night.sheet().lois[-1].name == "도하"


def test_privilege_alone_gives_the_boon_to_the_partner(night):
    night.imprint()
    night.break_imprint()
    giving = {"character": night.a, "lois": "도하", "boon": "dice", "for_partner": True}
    assert night.minji.refused("buddy.sublimate", **giving) == "buddy.needs_privilege"
    night.minji.do("buddy.take_lois", character=night.a, entry={"name": "특권 계급", "kind": "d"})
    night.minji.do("buddy.sublimate", **giving)
    assert (night.sheet().boons.dice, night.sheet(night.b).boons.dice) == (0, 10)


def test_the_pair_travels_with_its_characters_to_another_table(night):
    night.imprint()
    elsewhere = Night()
    elsewhere.table.state = replace(elsewhere.table.state, characters=night.table.state.characters)
    elsewhere.gm.do("buddy.record", title="두 번째 밤")
    (recorded,) = elsewhere.told("buddy.recorded")
    assert ([signed.pair for signed in recorded.pairs], recorded.signed_by) == ([night.sheet().pair], "마스터")


def test_one_sides_word_makes_no_imprint_and_no_mark(night):
    night.minji.do("buddy.imprint", character=night.a, partner=night.b)
    night.doyun.do("buddy.consent", agree=False)
    assert (night.sheet().imprint, night.sheet(night.b).lois) == (None, ())
    assert night.minji.refused("buddy.mark", character=night.a, mark="초승달") == "buddy.not_imprinted"
