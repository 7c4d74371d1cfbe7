"""The page works out the numbers, and offers only what makes sense."""

import re

import pytest

from rules.core import Forbidden
from tests.exchange.samples import ytsheet
from tests.exchange.test_characters import imported
from tests.games.buddy.player import KIT, SLASH, WALL, overed
from tests.support.pages import panel, text_of, ticked


def test_an_attack_rolls_what_its_preview_showed(night):
    foe, means = night.fight(), {"character": night.a, "combo": SLASH, "weapon": "검", "extra_dice": 1}
    shown = night.minji.ask("buddy.attack_preview", **means)
    assert (shown.pool.dice, shown.pool.modifier, shown.pool.critical_value, shown.power) == (5, 3, 8, 15)
    night.minji.do("buddy.attack", targets=[foe], dice=[2] * 5, **means)
    night.gm.do("buddy.react", reaction="none")
    assert (night.gm.last_check.pool, night.minji.spotlight.prompts[0].power) == (shown.pool, 15)


def test_a_player_cannot_preview_an_enemys_attack(night):
    foe = night.fight()
    with pytest.raises(Forbidden):
        night.minji.ask("buddy.attack_preview", character=foe)


def test_the_attack_form_starts_on_a_combo(night):
    night.fight()
    assert re.search(f'value="{SLASH}"[^>]* checked', panel(night.minji, "attack", character=night.a))


def test_a_combo_that_counts_its_weapon_does_not_add_it_again(night):
    combos = [KIT["combos"][0] | {"includes_weapon": True}]
    c = overed(night.minji, "하람", **KIT | {"combos": combos})
    shown = night.minji.ask("buddy.attack_preview", character=c, combo=SLASH, weapon="검")
    assert (shown.pool.modifier, shown.power) == (4, 10)


def test_a_ytsheet_attack_counts_its_weapon():
    (combo,) = imported("buddy", ytsheet())[0].sheet.combos
    assert combo.includes_weapon


def test_a_target_sees_what_each_combo_would_guard_and_an_ally_whom_it_can_cover(night):
    foe = night.fight(action_value=30)
    night.gm.do("buddy.attack", character=foe, targets=[night.a], dice=[2, 2, 2])
    assert f"{WALL} +2% · 가드 9" in text_of(night.table, night.minji)
    assert "도하가 서윤을 커버링할 수 있어요" in text_of(night.table, night.doyun)


def test_a_numbered_enemy_is_kept_apart_from_its_action_value(night):
    overed(night.gm, "졈", enemy=True)
    night.fight()
    assert "졈 2 · 1" in text_of(night.table, night.minji)


def test_a_fallen_enemy_is_not_moved_to_and_is_left_behind_with_the_scene(night):
    foe, fallen = overed(night.gm, "졈", enemy=True), overed(night.gm, "부하", enemy=True)
    night.gm.do("buddy.adjust", character=fallen, hp=-99)
    assert re.findall(r'name="to" value="(\w+)"', panel(night.minji, "move", character=night.a)) == [foe]
    assert text_of(night.table, night.gm).count("퇴장시키기") == 1
    night.gm.do("buddy.engage", characters=[night.a, night.b, foe, fallen])
    night.gm.do("buddy.new_scene")
    assert [who.id for who in night.view.engagements[0].members] == [night.a, night.b, foe]


def test_two_who_are_berserk_are_told_so_and_not_invited_to_pair_or_engage(night):
    night.minji.do("buddy.move", character=night.a)
    night.gm.do("buddy.impulse_check", characters=[night.a, night.b])
    for sitter in (night.minji, night.doyun):
        sitter.do("buddy.roll", dice=[2, 1, 1])
    assert "지금은 페어링할 수 없어요. 도하는 폭주 중" in text_of(night.table, night.minji)
    assert "모두 폭주 중" in text_of(night.table, night.gm)
    assert "buddy.move" not in panel(night.minji, "pairing")
    night.doyun.do("buddy.cure", character=night.b, status="berserk")
    assert "지금 페어링할 수 있어요" in text_of(night.table, night.minji)
    assert "페어링할 틈을 주세요" in text_of(night.table, night.gm)


def test_a_reason_that_bars_both_ways_of_pairing_is_given_once(night):
    night.pair()
    night.imprint()
    seoa, third = night.third()
    night.gm.do("buddy.impulse_check", characters=[third])
    seoa.do("buddy.roll", dice=[9, 1, 1])
    assert text_of(night.table, seoa).count("각인했기 때문에") == 1


@pytest.mark.parametrize("form", ["impulse", "call", "engage", "fight"])
def test_the_gms_forms_tick_only_those_who_are_in_the_scene(night, form):
    foe = overed(night.gm, "졈", enemy=True)
    night.gm.do("buddy.new_scene", characters=[night.b], entry_roll=False)
    assert ticked(panel(night.gm, form)) == ([night.b, foe] if form == "fight" else [night.b])


def test_the_others_at_the_table_are_suggested_as_lois(night):
    form = panel(night.minji, "lois", character=night.a)
    assert re.findall(r'<option value="(.+?)"></option>', form) == ["도하"]


def test_a_backtrack_chance_is_not_mistaken_for_a_rate(night):
    night.gm.do("buddy.call_backtrack")
    assert "생환 100%" in text_of(night.table, night.minji)


def test_growing_and_the_buddy_sheet_are_still_offered_after_the_session(night):
    night.pair()
    night.set(night.a, experience=17)
    night.gm.do("session.end")
    assert all(text in text_of(night.table, night.minji) for text in ("서윤 성장시키기", "도하와의 버디 시트"))
    assert "성장시키기" not in text_of(night.table, night.doyun)


def test_a_gm_who_stands_in_can_wait_or_stay_down(night):
    def stand_ins():
        return "".join(panel(night.gm, "move-on", step=each.step) for each in night.gm.spotlight.waiting)

    night.fight()
    assert "대기" in stand_ins()
    night.minji.do("buddy.adjust", character=night.a, hp=-99)
    assert "쓰러진 채로 있기" in stand_ins()


def test_from_100_the_lois_panel_says_what_a_titus_would_cost(night):
    assert "생환 확률" not in panel(night.minji, "lois", character=night.a)
    night.set(night.a, encroachment=109)
    text = " ".join(re.sub("<.+?>", "", panel(night.minji, "lois", character=night.a)).split())
    assert "지금 그대로면: 1배 굴림 64% · 2배 굴림 98.7% 타이터스가 하나 늘면: 1배 굴림 10% · 2배 굴림 64%" in text


def test_a_way_that_cannot_come_home_promises_no_experience(night):
    night.set(night.a, encroachment=145)
    night.gm.do("buddy.call_backtrack")
    assert "침식률 경험점" not in text_of(night.table, night.minji)


def test_a_roll_owed_in_ones_own_turn_comes_before_the_turns_buttons(night):
    night.fight()
    night.gm.do("buddy.impulse_check", characters=[night.a])
    assert "차례 마치기" not in text_of(night.table, night.minji)
    night.minji.do("buddy.roll", dice=[9, 1, 1])
    assert "차례 마치기" in text_of(night.table, night.minji)
