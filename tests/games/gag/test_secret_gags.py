from tests.games.gag.troupe import Troupe


def stressed(effect, cost):
    troupe = Troupe(effect, cost)
    troupe.set(troupe.hogu, stress=10)
    return troupe


def test_it_needs_stress_to_spend_and_a_strike_needs_a_check(troupe):
    assert troupe.minji.refused("gag.secret", character=troupe.hogu, text="짠") == "gag.too_little_stress"
    troupe.set(troupe.hogu, stress=2)
    assert troupe.minji.refused("gag.secret", character=troupe.hogu, text="짠") == "gag.secret_needs_check"


def test_it_needs_two_more_points_each_time_that_it_fires_in_a_session():
    troupe = stressed("sense", 1)
    troupe.secret(1, 1)
    troupe.minji.do("gag.distribute")
    troupe.secret(2, 1)
    assert (troupe.sheet(troupe.hogu).stress, troupe.sheet(troupe.hogu).secret_needs) == (10, 4)
    troupe.secret(2, 2)
    action = next(action for action in troupe.minji.actions if action.type == "gag.secret")
    assert (action.needed, action.reachable) == (6, 4)
    troupe.gm.do("session.end")
    troupe.gm.do("session.start")
    assert troupe.sheet(troupe.hogu).secret_needs == 2


def test_it_interrupts_another_characters_vote_which_then_goes_on():
    troupe = stressed("sense", 1)
    troupe.gm.do("gag.call", character=troupe.foil, stat="mind", quota=1)
    troupe.perform(2, by=troupe.doyun)
    troupe.secret(0, 0)
    troupe.minji.do("gag.score", points=1)
    assert troupe.doyun.prompt("gag.roll").pool == 3


def test_a_strike_turns_a_failure_and_is_added_after_halving():
    troupe = stressed("strike", 3)
    troupe.gm.do("gag.oppose", character=troupe.hogu, stat="mind", opponent=troupe.boss(), opponent_stat="grit")
    troupe.perform(1, 0)
    troupe.minji.do("gag.roll", dice=[9])
    troupe.gm.do("gag.roll", dice=[2, 3, 4])
    troupe.secret(2, 1)
    troupe.minji.do("gag.roll", dice=[2, 3, 10])
    assert (troupe.gm.last_check.success, troupe.gm.last_check.successes) == (True, 4)
    assert troupe.sheet(troupe.hogu).stress == 7


def test_gamble_dice_succeed_up_to_five_and_never_fumble():
    troupe = stressed("gamble", 3)
    troupe.call(quota=3)
    troupe.secret(1, 1)
    assert troupe.pool == 2
    troupe.minji.do("gag.roll", dice=[6, 9, 5, 6, 10, 2])
    assert (troupe.gm.last_check.success, troupe.gm.last_check.successes) == (True, 3)


def test_a_swap_keeps_damage_and_lasts_half_its_cost_in_rounds():
    troupe = stressed("swap", 3)
    troupe.set(troupe.hogu, life=4)
    troupe.gm.do("gag.start_fight", characters=[troupe.hogu, troupe.foil], dice=[1, 2])
    troupe.secret(1, 1)
    troupe.minji.do("gag.swap", sub_stat="life", stat="mind")
    assert (troupe.sheet(troupe.hogu).life, troupe.sheet(troupe.hogu).max_life) == (5, 7)
    troupe.minji.do("gag.pass")
    troupe.doyun.do("gag.pass")
    assert troupe.sheet(troupe.hogu).life == 4


def test_serenity_lifts_only_other_characters_stress():
    troupe = stressed("serenity", 3)
    troupe.set(troupe.foil, stress=5)
    troupe.secret(1, 1)
    own, too_much = [{"character": troupe.hogu, "amount": 1}], [{"character": troupe.foil, "amount": 4}]
    assert troupe.minji.refused("gag.distribute", shares=own) == "gag.serenity_is_for_others"
    assert troupe.minji.refused("gag.distribute", shares=too_much) == "gag.shares_too_large"
    troupe.minji.do("gag.distribute", shares=[{"character": troupe.foil, "amount": 3}])
    assert troupe.sheet(troupe.foil).stress == 2


def test_sense_restores_life_up_to_each_maximum():
    troupe = stressed("sense", 4)
    troupe.set(troupe.hogu, life=5)
    troupe.set(troupe.foil, life=1)
    troupe.secret(1, 1)
    troupe.minji.do("gag.distribute", shares=[{"character": each, "amount": 2} for each in (troupe.hogu, troupe.foil)])
    assert (troupe.sheet(troupe.hogu).life, troupe.sheet(troupe.foil).life) == (6, 3)


def test_a_flop_adds_a_stress_and_leaves_the_check_as_it_was():
    troupe = Troupe("strike", 3)
    troupe.set(troupe.hogu, stress=5)
    troupe.call()
    troupe.perform(2, 1)
    troupe.secret(1, 0)
    assert (troupe.sheet(troupe.hogu).stress, troupe.sheet(troupe.hogu).secret_needs) == (6, 2)
    assert (troupe.pool, troupe.minji.prompt("gag.roll").strike) == (3, 0)


def test_it_cannot_be_declared_twice_at_once_or_while_vetoed():
    troupe = stressed("sense", 1)
    troupe.gm.do("gag.veto", character=troupe.foil)
    assert troupe.doyun.refused("gag.secret", character=troupe.foil, text="짠") == "gag.secret_vetoed"
    troupe.secret()
    assert troupe.minji.refused("gag.secret", character=troupe.hogu, text="또") == "gag.secret_in_progress"
