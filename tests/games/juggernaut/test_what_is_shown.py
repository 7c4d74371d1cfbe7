"""The spotlight says how the fight stands and what comes next."""

from tests.support.pages import SURROUNDINGS, room_of, screen_of, text_of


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


def test_the_gm_is_warned_of_owed_narration_and_the_log_says_what_lapsed(story):
    def menu():
        return screen_of(room_of(story.table), story.gm.id).panel("menu", {}, **SURROUNDINGS)

    assert "아직 묘사하지 않은 키워드" not in menu()
    story.roll(9, 9, 9)
    story.player.do("juggernaut.impose", keywords=["말하는 금고", "정전"])
    story.gm.do("juggernaut.narrate", text="정전이다.", more=True)
    assert all(words in menu() for words in ("아직 묘사하지 않은 키워드", "말하는 금고", "아직 하지 않은 묘사는 취소"))
    story.gm.do("session.end")
    (lapsed,) = (event for event in story.player.events if event.type == "juggernaut.lapsed")
    assert [keyword.text for keyword in lapsed.keywords] == ["말하는 금고"]


def test_the_advice_to_the_gm_is_in_the_gms_guide_alone(story):
    guides = (
        screen_of(room_of(story.table), sitter.id, "en").panel("guide", {}, **SURROUNDINGS) for sitter in story.table
    )
    assert ["Dungeon World" in guide for guide in guides] == [True, False, False]
