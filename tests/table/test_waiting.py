"""The line that says what the table waits for."""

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
