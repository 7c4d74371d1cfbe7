"""The spotlight says how the fight stands and what comes next."""

from tests.support.pages import text_of


def test_a_player_sees_the_enemy_and_a_way_to_attack_it(story):
    story.enemy(4, hp=2)
    story.gm.do("juggernaut.start_fight")
    seen = text_of(story.table, story.player)
    assert "크라켄 체력 2 · 난이도 4" in seen
    assert "공격하기" in seen


def test_the_gm_is_told_when_the_fight_is_decided(story):
    enemy = story.enemy(1)
    story.gm.do("juggernaut.start_fight")
    assert "남은 적이 없어요" not in text_of(story.table, story.gm)
    story.attack(enemy, 5)
    story.gm.do("juggernaut.move_on")
    assert "남은 적이 없어요" in text_of(story.table, story.gm)


def test_a_downed_characters_player_is_not_asked_to_act(story):
    story.enemy(4)
    story.gm.do("juggernaut.start_fight")
    story.set("hp", 0)
    seen = text_of(story.table, story.player)
    assert "전투가 끝나면 일어나요" in seen
    assert "공격하기" not in seen


def test_keywords_leave_the_spotlight_once_they_are_narrated(story):
    story.roll(9, 9)
    story.player.do("juggernaut.impose", keywords=["말하는 금고"])
    story.gm.do("juggernaut.narrate", text="문이 열린다.", more=True)
    assert "말하는 금고" in text_of(story.table, story.other)
    story.gm.do("juggernaut.narrate", text="금고가 인사한다.")
    assert "말하는 금고" not in text_of(story.table, story.other)
