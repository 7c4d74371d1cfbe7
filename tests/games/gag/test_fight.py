import pytest


@pytest.fixture
def boss(troupe):
    boss = troupe.boss(life=2)
    troupe.gm.do("gag.start_fight", characters=[troupe.hogu, boss], dice=[2, 8])
    return boss


def attack(troupe, boss, dice, defence):
    troupe.minji.do("gag.attack", character=troupe.hogu, target=boss)
    troupe.perform(2, 1)
    troupe.minji.do("gag.roll", dice=dice)
    troupe.gm.do("gag.roll", dice=defence)


def test_lowest_acts_first_and_ties_go_to_players_then_the_list(troupe):
    boss, fast = troupe.boss(), troupe.boss()
    troupe.gm.do("gag.start_fight", characters=[boss, troupe.foil, troupe.hogu, fast], dice=[5, 5, 5, 1])
    assert [who.id for who in troupe.gm.spotlight.table.fight.order] == [fast, troupe.foil, troupe.hogu, boss]


def test_a_losing_defender_loses_the_gap_in_life_and_the_turn_passes(troupe, boss):
    assert troupe.gm.refused("gag.attack", character=boss, target=troupe.hogu) == "gag.not_their_turn"
    attack(troupe, boss, [2, 3, 9], [2, 8, 9])
    assert troupe.sheet(boss).life == 1
    troupe.gm.do("gag.pass")
    assert troupe.gm.spotlight.table.fight.round == 2


def test_a_losing_attacker_takes_only_stress(troupe, boss):
    attack(troupe, boss, [8, 8, 9], [2, 3, 4])
    troupe.minji.do("gag.accept")
    assert (troupe.sheet(troupe.hogu).life, troupe.sheet(troupe.hogu).stress) == (6, 1)


def test_the_winners_life_refills_and_stress_stays(troupe, boss):
    troupe.set(troupe.hogu, life=1, stress=4)
    attack(troupe, boss, [2, 3, 4], [7, 8, 9])
    assert [who.id for who in troupe.gm.prompt("gag.end_fight").winners] == [troupe.hogu]
    troupe.gm.do("gag.end_fight", winners=[troupe.hogu])
    assert (troupe.sheet(troupe.hogu).life, troupe.sheet(troupe.hogu).stress, troupe.sheet(boss).life) == (6, 4, 0)


def test_a_defender_tells_its_own_gag_and_rolls_grit_against_luck(troupe):
    troupe.gm.do("gag.start_fight", characters=[troupe.hogu, troupe.foil], dice=[1, 2])
    troupe.minji.do("gag.attack", character=troupe.hogu, target=troupe.foil)
    for sitter in (troupe.minji, troupe.doyun):
        troupe.perform(1, 1, by=sitter)
        sitter.do("gag.roll", dice=[6, 6])
    assert [roll.stat for _, roll in troupe.gm.last_check.rolls] == [7, 6]
    troupe.doyun.do("gag.accept")
    assert (troupe.sheet(troupe.foil).life, troupe.sheet(troupe.foil).stress) == (4, 1)


def test_a_fight_is_between_those_in_it_and_the_losers_life_stays(troupe, boss):
    assert troupe.minji.refused("gag.attack", character=troupe.hogu, target=troupe.foil) == "gag.not_in_fight"
    assert troupe.minji.refused("gag.attack", character=troupe.hogu, target=troupe.hogu) == "gag.against_self"
    assert troupe.gm.refused("gag.start_fight", characters=[troupe.foil, boss]) == "gag.already_fighting"
    troupe.set(troupe.hogu, life=1)
    troupe.gm.do("gag.end_fight", winners=[boss])
    assert troupe.sheet(troupe.hogu).life == 1


def test_there_is_no_bullying_in_a_fight(troupe, boss):
    refusal = troupe.minji.refused("gag.bully", character=troupe.hogu, target=troupe.foil, text="지금")
    assert refusal == "gag.bullying_needs_calm"


def test_a_latecomer_acts_last_even_if_it_arrives_during_an_attack(troupe, boss):
    troupe.minji.do("gag.attack", character=troupe.hogu, target=boss)
    troupe.gm.do("gag.join_fight", character=troupe.foil)
    assert troupe.gm.refused("gag.join_fight", character=troupe.foil) == "gag.already_in_fight"
    assert [who.id for who in troupe.gm.spotlight.table.fight.order] == [troupe.hogu, boss, troupe.foil]
    troupe.perform(1, 0)
    troupe.minji.do("gag.roll", dice=[2])
    troupe.gm.do("gag.roll", dice=[2, 9, 9])
    troupe.gm.do("gag.pass")
    assert troupe.doyun.prompt("gag.attack").character.id == troupe.foil


def test_a_reinforcement_reopens_a_fight_that_was_decided(troupe, boss):
    troupe.set(boss, life=0)
    deputy = troupe.gm.create("gag.add_npc", "차장님", life=3, luck=5, grit=5, pool=2, joins_fight=True)
    assert [target.id for target in troupe.minji.prompt("gag.attack").targets] == [deputy]
    assert not troupe.gm.spotlight.prompts


def test_nobody_joins_a_fight_that_is_not_there_or_with_no_life(troupe):
    assert troupe.gm.refused("gag.join_fight", character=troupe.foil) == "gag.no_fight"
    troupe.gm.do("gag.start_fight", characters=[troupe.hogu, troupe.boss()])
    troupe.set(troupe.foil, life=0)
    assert troupe.gm.refused("gag.join_fight", character=troupe.foil) == "gag.no_life"
