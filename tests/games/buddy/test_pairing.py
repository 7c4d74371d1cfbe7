import pytest

from tests.games.buddy.night import Night
from tests.games.buddy.player import overed


def declaring(night):
    return {"giver": night.a, "receivers": [night.b]}


@pytest.mark.parametrize(("before", "after"), [((130, 107), (118, 119)), ((8, 50), (0, 58))])
def test_the_sum_of_two_dice_moves_and_only_what_left_arrives(night, before, after):
    night.set(night.a, encroachment=before[0])
    night.set(night.b, encroachment=before[1])
    night.pair(5, 7)
    assert (night.rates, night.sheet().statuses) == (after, ())


def test_the_steps_come_in_order(night):
    night.minji.do("buddy.pair", **declaring(night))
    order = [(night.doyun, "consent"), (night.gm, "consent"), (night.minji, "roleplay"), (night.doyun, "roleplay")]
    for sitter, step in order:
        assert [(s, p.type) for s in night.table for p in s.spotlight.prompts] == [(sitter, f"buddy.{step}")]
        sitter.do(f"buddy.{step}", **({"agree": True} if step == "consent" else {"text": "숨을 고른다."}))
    assert night.minji.prompt("buddy.roll").purpose == night.doyun.prompt("buddy.roll").purpose == "pairing"


def test_a_barred_pairing_names_the_rule_on_the_page_and_in_the_refusal(night):
    def barred():
        code = night.minji.refused("buddy.pair", **declaring(night))
        assert night.minji.spotlight.table.pairings[0].barred.code == code
        return code

    night.gm.do("buddy.inflict", character=night.b, status="berserk")
    assert barred() == "buddy.receiver_berserk"
    night.doyun.do("buddy.move", character=night.b)
    assert barred() == "buddy.receiver_berserk"
    night.gm.do("buddy.cure", character=night.b, status="berserk")
    assert barred() == "buddy.not_engaged"


def test_a_berserk_giver_can_pair_and_stays_berserk(night):
    night.gm.do("buddy.inflict", character=night.a, status="berserk")
    night.pair()
    assert (night.rates, night.sheet().statuses) == ((20, 44), ("berserk",))


def test_nobody_consents_for_another(night):
    assert night.gm.refused("buddy.pair", **declaring(night)) == "buddy.not_one_of_them"
    assert night.gm.refused("buddy.pair", on_behalf_of=night.minji.id, **declaring(night)) == "prompt.personal"
    night.minji.do("buddy.pair", **declaring(night))
    assert night.gm.refused("buddy.consent", on_behalf_of=night.doyun.id, agree=True) == "prompt.personal"
    assert night.gm.refused("buddy.consent", agree=True) == "prompt.not_asked"
    night.skip()
    assert (night.table.state.pending, night.sheet().pair) == ((), None)


def test_a_declined_pairing_leaves_no_pair(night):
    night.minji.do("buddy.pair", **declaring(night))
    assert night.doyun.refused("buddy.pair", **declaring(night)) == "buddy.already_pairing"
    night.doyun.do("buddy.consent", agree=False)
    assert (night.table.state.pending, night.sheet().pair) == ((), None)


def test_a_pairing_lapses_if_a_rule_bars_it_by_the_time_all_agree(night):
    night.minji.do("buddy.pair", **declaring(night))
    night.gm.do("buddy.inflict", character=night.b, status="berserk")
    night.agree(night.doyun, night.gm)
    assert (night.told("buddy.lapsed")[0].reason.code, night.table.state.pending) == ("buddy.receiver_berserk", ())


@pytest.mark.parametrize("gm_declares", [False, True])
def test_a_gm_with_an_mpc_is_not_asked_twice(night, gm_declares):
    mpc = overed(night.gm, "하람")
    night.gm.do("buddy.engage", characters=[night.a, mpc])
    first, second = (night.gm, night.minji) if gm_declares else (night.minji, night.gm)
    first.do("buddy.pair", giver=night.a, receivers=[mpc])
    night.agree(second)
    assert night.minji.prompt("buddy.roleplay").impulse == "release"


def test_pairing_right_after_an_impulse_check_costs_no_action(night):
    night.fight()
    assert night.minji.refused("buddy.pair", **declaring(night), timing="impulse") == "buddy.not_after_impulse"
    night.gm.do("buddy.impulse_check", characters=[night.a])
    night.minji.do("buddy.roll", dice=[2, 9, 9])
    night.pair()
    assert (night.told("buddy.paired")[0].timing, night.acting) == ("impulse", night.a)
    assert night.minji.spotlight.table.pairings[0].timings == ("major", "gm")


@pytest.mark.parametrize(("asked", "timing", "turn_ends"), [(None, "major", True), ("gm", "gm", False)])
def test_in_a_fight_pairing_is_the_declarers_major_action_unless_the_gm_allows(night, asked, timing, turn_ends):
    night.fight()
    assert night.doyun.refused("buddy.pair", **declaring(night), timing="major") == "buddy.not_your_turn"
    night.pair(timing=asked)
    assert (night.told("buddy.paired")[0].timing, night.acting == night.b) == (timing, turn_ends)


def test_in_a_trio_each_receiver_gains_half_rounded_down():
    night = Night(trio=True)
    seoa, c = night.third()
    night.minji.do("buddy.pair", giver=night.a, receivers=[night.b, c])
    night.agree(seoa, night.doyun, night.gm)
    for sitter in (night.minji, night.doyun, seoa):
        sitter.do("buddy.roleplay", text="곁에 선다.")
    for sitter, die in ((seoa, 6), (night.minji, 4), (night.doyun, 5)):
        sitter.do("buddy.roll", dice=[die])
    assert (night.rates, night.told("buddy.paired")[0].dice) == ((17, 39, 39), (4, 5, 6))
    assert night.minji.refused("buddy.imprint", character=night.a, partner=c) == "buddy.no_imprint_in_trio"


def test_three_need_a_trio_room_and_four_never_pair(night):
    _, c = night.third()
    four = [night.b, c, overed(night.gm, "넷째")]
    assert night.minji.refused("buddy.pair", giver=night.a, receivers=four[:2]) == "buddy.not_a_trio_room"
    assert night.minji.refused("buddy.pair", giver=night.a, receivers=four) == "buddy.never_four"
    assert night.minji.refused("buddy.pair", giver=night.a, receivers=[night.a]) == "buddy.same_character"


def test_the_gm_can_move_an_agreed_pairing_on(night):
    night.minji.do("buddy.pair", **declaring(night))
    night.agree(night.doyun, night.gm)
    for _ in range(3):
        night.skip()
    assert sum(night.rates) == 64
    assert night.rates[0] == 32 - sum(night.told("buddy.paired")[0].dice)


def test_a_pair_is_formed_once_and_its_events_name_it(night):
    night.pair()
    night.pair(1, 1)
    (formed,) = night.told("buddy.pair_formed")
    assert night.sheet().pair == night.sheet(night.b).pair == formed.pair
    assert [member.player for member in formed.members] == ["민지", "도윤"]
    changes = [(e.pairs, e.before, e.after, e.cause) for e in night.told("buddy.encroachment_changed")[:2]]
    assert changes == [((formed.pair,), 32, 20, "pairing"), ((formed.pair,), 32, 44, "pairing")]


def test_two_can_start_a_sheet_without_the_gm(night):
    night.minji.do("buddy.start_pair", character=night.a, partner=night.b)
    night.agree(night.doyun)
    assert night.sheet().pair == night.told("buddy.pair_formed")[0].pair
    assert night.doyun.refused("buddy.start_pair", character=night.b, partner=night.a) == "buddy.already_a_pair"


def test_a_part_played_in_the_chat_need_not_be_typed_again(night):
    night.minji.do("buddy.pair", giver=night.a, receivers=[night.b])
    night.agree(night.doyun, night.gm)
    night.minji.do("buddy.roleplay")
    assert night.doyun.prompt("buddy.roleplay").role == "receiver"
