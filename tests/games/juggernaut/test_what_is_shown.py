"""The spotlight says how the fight stands and what comes next."""

import re

import pytest

from tests.support.pages import SURROUNDINGS, drawn, entries_of, panel, room_of, screen_of, text_of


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
    assert "남은 적이 없어요" in text_of(story.table, story.player)


def test_a_downed_characters_player_is_not_asked_to_act(story):
    story.enemy(4)
    story.gm.do("juggernaut.start_fight")
    story.set("hp", 0)
    seen = text_of(story.table, story.player)
    assert "전투가 끝나면 일어나요" in seen
    assert "공격하기" not in seen
    assert re.findall(r"call\?character=(\w+)", drawn(story.gm, "cast")) == [story.friend]


def test_keywords_leave_the_spotlight_once_they_are_narrated(story):
    story.roll(9, 9)
    story.player.do("juggernaut.impose", keywords=["말하는 금고"])
    story.gm.do("juggernaut.narrate", text="문이 열린다.", more=True)
    assert "말하는 금고" in text_of(story.table, story.other)
    story.gm.do("juggernaut.narrate", text="금고가 인사한다.")
    assert "말하는 금고" not in text_of(story.table, story.other)


def test_the_gm_is_warned_of_owed_narration_and_the_log_says_what_lapsed(story):
    def menu():
        return panel(story.gm, "menu")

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


def test_owed_narration_takes_away_nobodys_way_to_attack(fight):
    enemy = fight.enemy(4)
    fight.attack(enemy, 5)
    assert fight.gm.prompt("juggernaut.narrate")
    assert "공격하기" in text_of(fight.table, fight.other)
    assert "적의 공격" in text_of(fight.table, fight.gm)
    assert all(f"{name} 노리기" in panel(fight.gm, "strike") for name in (fight.sheet.name, "나래"))


def test_owed_narration_leaves_the_gm_the_way_to_the_next_check(story):
    story.roll(2)
    story.gm.do("juggernaut.impose", keywords=["곶감"])
    assert story.player.prompt("juggernaut.narrate")
    assert f"call?character={story.friend}" in drawn(story.gm, "spotlight")
    assert "판정을 요청해 보세요" in drawn(story.other, "spotlight")
    assert "판정을 요청해 보세요" not in drawn(story.player, "spotlight")


def test_a_backstage_enemy_is_offered_to_an_empty_fight_and_kept_out_of_the_form_for_a_check(story):
    story.gm.do("character.hide", character=story.enemy(4))
    assert "크라켄" not in panel(story.gm, "call", character=story.pc)
    story.gm.do("juggernaut.start_fight")
    assert "크라켄 등장시키기" in drawn(story.gm, "spotlight")
    assert "크라켄" not in text_of(story.table, story.player)


def test_having_chosen_to_attack_a_player_can_send_nothing_else(fight):
    fight.enemy(4)
    form = panel(fight.player, "ask", character=fight.pc, kind="attack")
    assert re.findall(r'name="kind" value="(\w+)"', form) == ["attack"]


def test_the_gm_calls_a_check_without_finding_a_card(story):
    assert re.findall(r'call\?character=(\w+)"', drawn(story.gm, "spotlight")) == [story.pc, story.friend]


def test_what_waits_is_one_queue_with_keywords_first_and_then_the_oldest_request(story):
    def unfolded():
        return re.findall(r'id="queued-([^"]+)" open', drawn(story.gm, "spotlight"))

    story.roll(9)
    story.player.do("juggernaut.ask", character=story.pc)
    story.other.do("juggernaut.ask", character=story.friend)
    _narration, oldest, newest = story.gm.spotlight.prompts
    assert unfolded() == [oldest.id]
    story.gm.do("juggernaut.approve", prompt=oldest.id, difficulty=5)
    assert unfolded() == [newest.id]
    story.player.do("juggernaut.roll", dice=[1])
    assert unfolded() == [story.gm.prompt("juggernaut.impose").id]


@pytest.mark.parametrize(("hp", "told"), [(3, "크라켄의 체력이 2 남아요"), (1, "크라켄은 이 공격으로 쓰러져요")])
def test_whoever_spends_a_hit_is_told_what_it_does_by_itself(fight, hp, told):
    fight.attack(fight.enemy(4, hp=hp), 9, 9)
    assert told in text_of(fight.table, fight.player)


def test_forcing_and_narrating_say_what_was_rolled_for(fight):
    fight.dodge(fight.enemy(4), 1)
    assert "회피 실패! 키워드 1개를 강요할 수 있어요. 묘사에 꼭 들어갈" in text_of(fight.table, fight.gm)
    fight.gm.do("juggernaut.impose", keywords=["먹물"])
    assert "failed the dodge. Tell how it goes wrong." in text_of(fight.table, fight.player, "en")


def test_a_narrator_is_not_shown_the_stamp_of_another_narration(story):
    story.roll(9, 9)
    story.player.do("juggernaut.impose", keywords=["말하는 금고"])
    assert "말하는 금고" in drawn(story.gm, "in-play")
    story.roll(1, character=story.friend)
    story.gm.do("juggernaut.impose", keywords=["정전"])
    assert "정전" not in drawn(story.gm, "in-play")
    assert "정전" in text_of(story.table, story.player)


def test_the_log_names_a_checks_backgrounds_once(fight):
    background = fight.sheet.backgrounds[0].text
    start = len(fight.table.told)
    fight.player.do("juggernaut.ask", character=fight.pc, kind="attack", enemy=fight.enemy(4), backgrounds=[background])
    fight.gm.do("juggernaut.approve")
    fight.player.do("juggernaut.roll")
    log = str(screen_of(room_of(fight.table), fight.gm.id).lines(entries_of(fight.table, start)))
    assert "공격 판정을 요청했어요" in log
    assert log.count(background) == 1
    assert f"{background} +{fight.sheet.backgrounds[0].points}" in log


def test_between_sessions_the_dock_offers_growth_and_no_check(story):
    story.gm.do("session.end")
    dock = drawn(story.player, "dock")
    assert ("성장하기" in dock, "판정 요청" in dock) == (True, False)


def test_a_player_with_successes_to_spend_is_not_tempted_to_attack_again(fight):
    fight.attack(fight.enemy(4), 9, 9)
    assert "공격하기" not in drawn(fight.player, "dock")
    fight.player.do("juggernaut.impose", keywords=["먹물"])
    assert "공격하기" in drawn(fight.player, "dock")


def test_whoever_spends_a_hit_is_not_told_a_hidden_hp(fight):
    fight.gm.do("character.mask", character=(enemy := fight.enemy(4)), numbers_hidden=True)
    fight.attack(enemy, 9, 9)
    assert fight.player.prompt("juggernaut.impose").hp_after_hit is None


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("등이\n<꺼진다> 정전", "&lt;꺼진다&gt; <mark>정전</mark>"),
        ("**갑자기 정전** 이다", "<strong>갑자기 <mark>정전</mark></strong>"),
    ],
)
def test_a_narration_marks_its_keywords_among_its_own_formatting(story, text, shown):
    story.roll(9, 9)
    story.player.do("juggernaut.impose", keywords=["정전"])
    story.gm.do("juggernaut.narrate", text=text)
    assert shown in str(screen_of(room_of(story.table), story.gm.id).lines(entries_of(story.table)))


def test_the_form_for_a_check_leads_with_the_enemies_only_in_a_fight(story):
    def enemy_comes_first():
        form = panel(story.gm, "call", character=story.pc)
        return form.index("크라켄") < form.index('name="intent"')

    story.gm.create("juggernaut.add_enemy", "크라켄", difficulty=5)
    assert not enemy_comes_first()
    story.gm.do("juggernaut.start_fight")
    assert enemy_comes_first()
