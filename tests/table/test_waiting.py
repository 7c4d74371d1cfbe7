"""What the spotlight says while the table waits."""

from tests.games.breach.story import Story as BreachStory
from tests.games.juggernaut.story import Story
from tests.support.pages import text_of


def test_steps_of_one_kind_are_told_apart_by_their_characters():
    story = Story()
    story.other.do("juggernaut.ask", character=story.friend)
    assert "판정 요청 · 마스터 기다리는 중" in text_of(story.table, story.player)
    assert "나래 · 판정 요청" not in text_of(story.table, story.player)

    story.player.do("juggernaut.ask", character=story.pc)
    for reader in (story.gm, story.player):
        for name in ("나래", story.sheet.name):
            assert f"{name} · 판정 요청" in text_of(story.table, reader)


def test_one_players_own_business_hides_nobody_elses_next_step():
    story, describe, say = BreachStory(), "장면을 묘사하고", "무엇을 할지 말해 보세요"
    story.gm.do("breach.hint", text="총으로")
    story.other.do("breach.pursue", character=story.otto, pursuit="doorkeeper")
    assert describe in text_of(story.table, story.gm)
    assert "활동 고르기 · 민지 기다리는 중" in text_of(story.table, story.gm)
    assert say in text_of(story.table, story.other)
    assert say not in text_of(story.table, story.player)

    story.gm.do("breach.call", character=story.otto, target=10, aspect="grace")
    assert describe not in text_of(story.table, story.gm)
