import pytest

from rules.dice.speech import variables_of
from tests.games.buddy.night import Night
from tests.games.buddy.player import SLASH, TRUMP, overed

ABILITIES = {"body": 5, "sense": 1, "mind": 2, "social": 2}


def test_hp_and_action_value_follow_from_the_abilities(night):
    sheet = night.sheet(night.minji.create("buddy.create", "새 얼굴", **ABILITIES))
    assert (sheet.hp, sheet.action_value, sheet.sheet.impulse, sheet.lois, sheet.pair) == (32, 4, None, (), None)


@pytest.mark.parametrize(
    ("ea_table", "dice_at", "levels_at"),
    [
        (False, [60, 80, 100, 130, 160, 200, 240, 300], [100, 160]),
        (True, [60, 80, 100, 130, 190, 260, 300], [100, 160, 220]),
    ],
)
def test_encroachment_gives_dice_and_levels_at_its_thresholds(ea_table, dice_at, levels_at):
    night = Night(ea_table=ea_table)
    for rate in sorted({edge + step for edge in dice_at + levels_at for step in (-1, 0)}):
        night.set(night.a, encroachment=rate)
        assert night.sheet().bonus_dice == sum(rate >= edge for edge in dice_at)
        assert night.sheet().effects[0].level == 1 + sum(rate >= edge for edge in levels_at)


def test_editing_a_sheet_keeps_damage_and_lois(night):
    night.set(night.a, hp=20, encroachment=70)
    night.minji.do("buddy.edit", character=night.a, name="한서윤", code_name="새벽별", **ABILITIES)
    sheet = night.sheet()
    assert (sheet.name, sheet.hp, sheet.max_hp, sheet.encroachment, len(sheet.lois)) == ("한서윤", 25, 32, 70, 3)
    assert night.told("buddy.edited")[0].member.profile.code_name == "새벽별"
    assert night.doyun.refused("buddy.edit", character=night.a, **ABILITIES) == "character.not_yours"


def test_the_gm_can_set_every_number_on_a_sheet(night):
    for field in night.table.game.numbers(night.gm.now.character(night.a)):
        night.set(night.a, **{field: 9})
        assert night.table.game.numbers(night.gm.now.character(night.a))[field] == 9
    assert night.gm.refused("character.set", character=night.a, field="hp", value=-1) == "character.number_out_of_range"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"enemy": True}, "role.gm_only"),
        ({"combos": [{"name": "같음"}, {"name": "같음"}]}, "buddy.duplicate_name"),
        ({"lois": [{"name": "가", "kind": "s"}, {"name": "나", "kind": "s"}]}, "buddy.one_s_lois"),
        ({"lois": [{"name": str(n)} for n in range(8)]}, "invalid"),
        ({"combos": [{"name": "가", "skill": "melee:검"}]}, "invalid"),
    ],
)
def test_an_impossible_sheet_is_refused(night, fields, code):
    assert night.minji.refused("buddy.create", name="새 얼굴", **ABILITIES, **fields) == code


def test_players_see_an_enemys_damage_but_not_its_sheet_or_hp(night):
    foe = overed(night.gm, "졈", enemy=True, max_hp=7531, notes="약점은 불")
    night.gm.do("buddy.adjust", character=foe, hp=-31)
    assert (night.minji.sheet(foe).damage, night.sheet(foe).hp) == (31, 7500)
    assert not any(secret in night.minji.everything_visible() for secret in ("7531", "7500", "약점"))


def test_a_combo_uses_the_tier_that_its_rate_has_reached_and_is_paid_for_afterwards(night):
    night.set(night.a, encroachment=99)
    night.minji.do("buddy.check", character=night.a, combo=SLASH, dice=[7] * 6)
    assert (night.gm.last_check.total, night.sheet().encroachment) == (11, 103)
    night.minji.do("buddy.check", character=night.a, combo=SLASH, dice=[7] + [1] * 7 + [2])
    assert night.gm.last_check.total == 16


def test_a_combo_is_barred_below_its_lowest_tier(night):
    late = overed(night.minji, "하람", combos=[{"name": "각성", "cost_dice": 2, "tiers": [{"at": 100}]}])
    assert night.minji.refused("buddy.use", character=late, name="각성") == night.sheet(late).combos[0].barred.code
    night.set(late, encroachment=100)
    night.minji.do("buddy.use", character=late, name="각성", dice=[3, 4])
    assert night.sheet(late).encroachment == 107


def test_a_limited_effect_runs_out_until_its_period_ends(night):
    effects = [{"name": TRUMP, "uses": 1, "per": "scene"}]
    c = overed(night.minji, "하람", effects=effects, combos=[{"name": "연계", "effects": [TRUMP]}])
    night.minji.do("buddy.use", character=c, name="연계")
    assert night.minji.refused("buddy.use", character=c, kind="effect", name=TRUMP) == "buddy.effect_used_up"
    night.gm.do("buddy.new_scene")
    assert night.sheet(c).effects[0].uses_left == 1


def test_geneshift_adds_up_to_the_highest_ability_in_dice(night):
    assert night.minji.refused("buddy.geneshift", character=night.a, count=4) == "buddy.geneshift_too_far"
    night.minji.do("buddy.geneshift", character=night.a, count=3, dice=[1, 2, 3])
    assert night.sheet().encroachment == 38


def test_resurrect_trades_encroachment_for_hp_under_100(night):
    assert night.minji.refused("buddy.resurrect", character=night.a) == "buddy.not_down"
    night.set(night.a, resurrect_level=2, encroachment=99, hp=0)
    assert night.minji.prompt("buddy.resurrect")
    night.minji.do("buddy.resurrect", character=night.a, dice=[4, 5])
    assert (night.sheet().hp, night.sheet().encroachment, night.table.state.pending) == (9, 108, ())
    night.set(night.a, hp=0)
    assert night.minji.refused("buddy.resurrect", character=night.a) == "buddy.too_encroached_to_resurrect"
    assert night.minji.prompt("buddy.stay_down").lois == ("어머니", "선배")


def test_a_palette_knows_the_sheet_by_its_korean_and_japanese_names(night):
    c = overed(night.minji, "하람", specialities=[{"skill": "info", "name": "UGN", "level": 4}])
    variables = variables_of(night.table.game, night.gm.now.character(c))
    assert variables.fill("{육체} {侵蝕} {정보:UGN} {情報:UGN}") == "3 32 4 4"


@pytest.mark.parametrize(("ea_table", "dice"), [(False, "5"), (True, "4")])
def test_an_imported_palettes_bonus_dice_follow_the_rate(ea_table, dice):
    night = Night(ea_table=ea_table)
    character = night.gm.now.character(night.a).but(encroachment=160, palette="//侵蝕率ダイスボーナス=0")
    assert variables_of(night.table.game, character, night.table.options).fill("{侵蝕率ダイスボーナス}") == dice
