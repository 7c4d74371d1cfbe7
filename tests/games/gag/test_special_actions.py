from tests.games.gag.troupe import Troupe


def bully(troupe):
    troupe.minji.do("gag.bully", character=troupe.hogu, target=troupe.foil, text="바람만 잡네")


def test_bullying_moves_its_score_in_stress_once_the_target_agrees(troupe):
    troupe.set(troupe.hogu, stress=5)
    bully(troupe)
    assert troupe.gm.refused("gag.consent", agree=True, on_behalf_of=troupe.doyun.id) == "prompt.personal"
    troupe.doyun.do("gag.consent", agree=True)
    troupe.score(2, 1)
    assert (troupe.sheet(troupe.hogu).stress, troupe.sheet(troupe.foil).stress) == (2, 3)


def test_declined_bullying_is_never_told(troupe):
    bully(troupe)
    troupe.doyun.do("gag.consent", agree=False)
    assert "바람만 잡네" not in troupe.gm.everything_visible()


def test_a_room_can_do_without_consent():
    bully(troupe := Troupe(bullying_needs_consent=False))
    assert troupe.gm.prompt("gag.score")


def test_there_is_no_bullying_during_a_check(troupe):
    troupe.call()
    refusal = troupe.minji.refused("gag.bully", character=troupe.hogu, target=troupe.foil, text="지금")
    assert refusal == "gag.bullying_needs_calm"


def test_a_smoke_break_sheds_a_die_of_stress_once_a_session_and_holds_nobody_up(troupe):
    troupe.set(troupe.hogu, stress=9)
    troupe.minji.do("gag.smoke", character=troupe.hogu, dice=[7])
    assert troupe.sheet(troupe.hogu).stress == 2
    assert troupe.minji.refused("gag.smoke", character=troupe.hogu) == "gag.already_smoked"
    assert (bool(troupe.gm.prompt("gag.judge_place")), troupe.minji.spotlight.waiting) == (True, ())
    troupe.call()
    troupe.gm.do("session.end")
    troupe.gm.do("session.start")
    troupe.minji.do("gag.smoke", character=troupe.hogu, dice=[10])
    assert troupe.sheet(troupe.hogu).stress == 0
