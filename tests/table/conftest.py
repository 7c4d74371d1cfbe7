from typing import NamedTuple

import pytest

from tests.games.gag.troupe import sheet_fields
from tests.support.client import Room, Seat


class Vote(NamedTuple):
    room: Room
    gm: Seat
    performer: Seat
    judge: Seat
    character: str

    @classmethod
    def opened_in(cls, room):
        gm, performer, judge, *_ = room
        character = performer.create("gag.create", "호구", **sheet_fields())
        gm.do("session.start")
        gm.do("gag.call", character=character, stat="mind", quota=2)
        performer.do("gag.perform", text="왕이 넘어지면? 킹콩.")
        return cls(room, gm, performer, judge, character)


@pytest.fixture
def open_vote():
    return Vote.opened_in


@pytest.fixture
def vote(open_room):
    """A table in the middle of scoring a gag."""
    return Vote.opened_in(open_room("gag", "민지", "도윤", table_dice=True))
