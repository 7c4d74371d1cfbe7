import pytest


def test_a_vote_can_be_changed_until_the_last_is_in(troupe):
    troupe.call()
    troupe.perform(0)
    troupe.gm.do("gag.score", points=2)
    assert [judge.voted for judge in troupe.doyun.spotlight.table.vote.judges] == [True, False]
    troupe.doyun.do("gag.score", points=1)
    assert troupe.pool == 3
    assert [(p.judge, p.points) for p in troupe.minji.spotlight.table.reveal.paddles] == [("마스터", 2), ("도윤", 1)]


def test_the_judges_are_fixed_when_the_vote_opens(troupe):
    troupe.doyun.become(away=True)
    troupe.call()
    troupe.perform()
    latecomer = troupe.table.join("서아")
    for sitter in (troupe.minji, troupe.doyun, latecomer):
        assert sitter.refused("gag.score", points=2) == "gag.not_a_judge"


def test_a_missing_vote_counts_one(troupe):
    troupe.call()
    troupe.perform(2)
    troupe.gm.do("gag.close_vote")
    assert troupe.pool == 3


def test_the_pool_is_at_most_eight(troupe):
    for name in "가나다":
        troupe.table.join(name)
    troupe.call()
    troupe.perform(2, 2, 2, 2, 2)
    assert troupe.pool == 8


def test_a_reaction_replaces_the_scores_and_relieves_a_judge_only_once(troupe):
    troupe.set(troupe.foil, stress=5)
    troupe.call()
    troupe.perform(0, 2)
    troupe.doyun.do("gag.react", character=troupe.foil, text="그럼 여왕은 퀸콩?")
    troupe.score(2, 2)
    assert (troupe.pool, troupe.sheet(troupe.foil).stress) == (4, 4)
    assert troupe.doyun.refused("gag.heckle", character=troupe.foil, text="또") == "gag.cannot_step_in"


def test_a_heckle_takes_two_points_and_one_stress(troupe):
    troupe.set(troupe.foil, stress=5)
    troupe.call()
    troupe.perform(2, 1)
    assert troupe.minji.refused("gag.heckle", character=troupe.hogu, text="내 개그") == "gag.own_gag"
    troupe.doyun.do("gag.heckle", character=troupe.foil, text="에이")
    assert (troupe.pool, troupe.sheet(troupe.foil).stress) == (1, 4)


def test_the_gm_steps_in_as_an_npc_and_points_stop_at_nothing(troupe):
    boss = troupe.boss()
    troupe.call()
    troupe.perform(1, 0)
    troupe.gm.do("gag.heckle", character=boss, text="자네 해고야")
    assert troupe.minji.prompt("gag.accept")


def test_a_spectators_laugh_is_shown_and_not_counted(troupe):
    spectator = troupe.table.join("구경꾼", "spectator")
    troupe.call()
    troupe.perform()
    spectator.do("gag.laugh")
    troupe.score(1, 1)
    assert (troupe.pool, troupe.gm.spotlight.table.reveal.laughs) == (2, 1)


@pytest.mark.parametrize(("points", "stress"), [(0, 5), (1, 5), (2, 4)])
def test_only_a_judge_who_gives_two_loses_a_stress(troupe, points, stress):
    troupe.set(troupe.foil, stress=5)
    troupe.call()
    troupe.perform(1)
    assert troupe.doyun.refused("gag.score", points=3) == "invalid"
    troupe.doyun.do("gag.score", points=points)
    assert troupe.sheet(troupe.foil).stress == stress
