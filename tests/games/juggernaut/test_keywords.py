import pytest

from rules.juggernaut.board import board
from rules.juggernaut.passages import Passage, marks_in
from rules.juggernaut.state import Keyword


def pinned(sitter):
    return [keyword.text for keyword in sitter.prompt("juggernaut.narrate").keywords]


def test_after_a_success_the_gm_narrates_with_the_players_keywords(story):
    story.roll(5, 6, 7)
    assert story.gm.prompt("juggernaut.narrate") is None
    story.player.do("juggernaut.impose", keywords=["녹슨 열쇠", "밀물"])
    assert (pinned(story.gm), story.player.prompt("juggernaut.narrate")) == (["녹슨 열쇠", "밀물"], None)
    assert not story.other.spotlight.table.stamp.by_gm


def test_after_a_failure_the_player_narrates_with_the_gms(story):
    story.roll(1)
    story.gm.do("juggernaut.impose", keywords=["빚쟁이"])
    assert (pinned(story.player), story.gm.prompt("juggernaut.narrate")) == (["빚쟁이"], None)
    assert story.other.spotlight.table.stamp.by_gm


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"keywords": ["하나", "둘", "셋"]}, "juggernaut.over_budget"),
        ({"keywords": ["하나", "하나"]}, "juggernaut.listed_twice"),
        ({"keywords": ["가" * 41]}, "invalid"),
        ({"keywords": [" "]}, "invalid"),
        ({"wounds": ["멍"]}, "juggernaut.wound_needs_a_hit"),
        ({"promote": 1}, "juggernaut.nobody_to_promote"),
        ({"promote": -1}, "invalid"),
    ],
)
def test_keywords_are_short_and_within_the_budget(story, fields, code):
    story.roll(5, 6, 7)
    assert story.player.refused("juggernaut.impose", **fields) == code
    story.player.do("juggernaut.impose", keywords=["가" * 40])


def test_spare_successes_are_not_banked(story):
    story.roll(9, 9, 9)
    assert [event.type for event in story.player.do("juggernaut.impose")] == ["juggernaut.waived"]
    story.roll(9, 9, 9, 9)
    story.roll(9, 9)
    assert [prompt.budget for prompt in story.player.spotlight.prompts] == [1]


def test_the_gm_keeps_its_keywords_while_the_player_rolls_on(story):
    story.roll(1)
    story.roll(9)
    assert story.gm.prompt("juggernaut.impose").budget == 1


def test_owed_narration_holds_up_nobody_and_is_told_oldest_first(story):
    for keyword in ("빚쟁이", "밀물"):
        story.roll(1)
        story.gm.do("juggernaut.impose", keywords=[keyword])
    assert len(story.other.spotlight.table.owed) == 2
    story.player.do("juggernaut.narrate", text="돈을 받으러 온 사람이 있었다.")
    assert pinned(story.player) == ["밀물"]


def test_narrations_without_keywords_do_not_pile_up(story):
    for _ in range(3):
        story.roll(9)
    assert [prompt.type for prompt in story.gm.spotlight.prompts] == ["juggernaut.narrate"]


def test_keywords_stay_pinned_until_the_narrator_is_done(story):
    story.roll(5, 6, 7)
    story.player.do("juggernaut.impose", keywords=["녹슨 열쇠", "밀물"])
    story.gm.do("juggernaut.narrate", text="밀물이 든다.", more=True)
    story.gm.do("juggernaut.narrate", text="발목까지.", more=True)
    prompt = story.gm.prompt("juggernaut.narrate")
    assert [keyword.id in prompt.used for keyword in prompt.keywords] == [False, True]
    assert story.player.refused("juggernaut.move_on") == "prompt.not_asked"
    story.gm.do("juggernaut.move_on")
    assert not story.gm.spotlight.waiting


def test_the_gm_cuts_in_on_a_players_passage_and_both_are_kept(story):
    story.roll(1)
    story.gm.do("juggernaut.impose", keywords=["빚쟁이"])
    correction = {"character": story.pc, "text": "빚은 그대로다."}
    assert story.gm.refused("juggernaut.correct", **correction) == "juggernaut.nothing_to_correct"
    story.player.do("juggernaut.narrate", text="빚쟁이가 빚을 탕감해 주었다.")
    assert story.other.refused("juggernaut.correct", **correction) == "role.gm_only"
    story.gm.do("juggernaut.correct", **correction)
    ((telling,),) = (entry.tellings for entry in board(story.other.events))
    assert (telling.passage.text, telling.corrections) == ("빚쟁이가 빚을 탕감해 주었다.", ("빚은 그대로다.",))


def test_the_board_says_who_forced_each_keyword_on_whom_and_where_it_was_used(fight):
    fight.attack(fight.enemy(5), 9, 9, 9, 9)
    fight.player.do("juggernaut.impose", keywords=["밀물"], wounds=["잘린 촉수"])
    fight.gm.do("juggernaut.narrate", text="밀물이 든다.", more=True)
    fight.gm.do("juggernaut.narrate", text="다리 하나가 떨어진다.")
    fight.set("hp", 0)
    fight.gm.do("juggernaut.end_fight")
    fight.gm.do("juggernaut.wound", character=fight.pc, text="빨판 자국")
    assert [
        (e.keyword.text, e.by and e.by.name, e.on and e.on.name, [telling.passage.text for telling in e.tellings])
        for e in board(fight.other.events)
    ] == [
        ("빨판 자국", None, "마루", []),
        ("밀물", "마루", None, ["밀물이 든다."]),
        ("잘린 촉수", "마루", "크라켄", ["밀물이 든다.", "다리 하나가 떨어진다."]),
    ]


@pytest.mark.parametrize(
    ("keywords", "highlighted"),
    [
        (["녹슨 열쇠"], "[녹슨 열쇠]를 줍자 또 [녹슨열쇠]가 나왔다."),
        (["내 차례다!"], "그가 [내 차례다], 하고 웃었다."),
        (["열쇠", "열쇠 구멍"], "[열쇠 구멍]에 [열쇠]를 꽂았다."),
        (["rat"], "A pirate feeds the [Rat]s."),
        (["(a+)+", "?!"], "aaa [(a+)+] 어[?!]"),
        (["밀물"], "바닷물이 차오른다."),
        ([], "아무 일도 없었다."),
    ],
)
def test_a_keyword_is_highlighted_where_the_narration_spells_it(keywords, highlighted):
    text = highlighted.replace("[", "").replace("]", "")
    passage = Passage(id="p", text=text, marks=marks_in(text, [Keyword(id=word, text=word) for word in keywords]))
    assert "".join(f"[{run}]" if keyword else run for run, keyword in passage.pieces()) == highlighted
