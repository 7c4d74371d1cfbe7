"""Changing a secret changes nothing that any other seat is sent."""

from itertools import islice

import pytest

from tests.support.pages import everything_drawn, room_of, screen_of
from tests.support.players import KEEPS_SECRETS, random_play, secrets_varied

pytestmark = pytest.mark.parametrize("game", KEEPS_SECRETS)


def test_in_the_views(game):
    for table, states, others in secrets_varied(game, random_play(game, seed=11, steps=150)):
        table.told.clear()
        views = []
        for table.state in states:
            views.append([sitter.everything_visible() for sitter in others])
        assert views[0] == views[1]


def test_in_the_pages(game):
    for table, states, others in islice(secrets_varied(game, random_play(game, seed=23, steps=120)), 0, None, 15):
        pages = []
        for table.state in states:
            pages.append([everything_drawn(screen_of(room_of(table), sitter.id)) for sitter in others])
        assert pages[0] == pages[1]
