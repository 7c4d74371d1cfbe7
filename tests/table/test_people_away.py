"""Playing on without those who are not there."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import drawn, panel, ticked
from tests.support.players import player_of
from tests.support.tab import DESKTOP
from tests.support.table import Table


def with_minji_away(game):
    """The GM, and the characters of the two players who are still there."""
    table = Table(game, "민지", "도윤", "서아")
    player_of(game).set_up(table, random.Random(0))
    gm, minji, *others = table
    gm.do("session.start")
    minji.become(away=True)
    played = {sitter.id: [each.id for each in table.state.characters if each.owner == sitter.id] for sitter in table}
    assert played[minji.id]
    return gm, played[minji.id], [each for sitter in others for each in played[sitter.id]]


@pytest.mark.parametrize(
    ("game", "form"), [("gag", "fight"), ("breach", "drama"), ("buddy", "fight"), ("buddy", "scenes")]
)
def test_a_fight_or_a_scene_starts_without_them(game, form):
    gm, away, there = with_minji_away(game)
    assert [each for each in ticked(panel(gm, form)) if each in away + there] == there


@pytest.mark.parametrize("game", ["gag", "juggernaut"])
def test_a_party_check_goes_without_them(game):
    gm, _, there = with_minji_away(game)
    first = re.search(r"call\?character=(\w+)&(?:amp;)?party", drawn(gm, "at-rest"))[1]
    assert [first, *ticked(panel(gm, "call", character=first, party="yes"))] == there


def test_a_scene_that_names_no_cast_calls_in_only_those_who_are_there():
    gm, _, there = with_minji_away("buddy")
    opening = gm.table.game.open_scene(gm.now, "옥상", {})
    assert [each for each in opening.characters if gm.sheet(each).owner != gm.id] == there


def test_a_judge_who_is_offline_is_marked_as_away_where_the_table_waits_for_them(open_room, open_vote, open_tab):
    vote = open_vote(open_room("gag", "민지", "도윤"))
    gm = open_tab(vote.gm, size=DESKTOP)
    gm.spotlight.get_by_text("진행 관리").click()
    expect(gm.spotlight.get_by_role("button", name="자리 비움으로 표시")).to_have_text(["도윤 자리 비움으로 표시"])
    gm.click("도윤 자리 비움으로 표시")
    gm.click("빵 터짐")
    assert vote.performer.prompt("gag.roll")
