"""A GM's forms leave out the characters of those who have stepped away."""

import random
import re

import pytest

from tests.support.pages import drawn, panel, ticked
from tests.support.players import player_of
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
