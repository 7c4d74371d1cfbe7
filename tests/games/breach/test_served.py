"""What only a real server can show: undo, and all that reaches another seat."""

import json

from tests.games.breach.player import fated
from tests.support.client import frames_until

NAMES = {"9S": "스페이드 9", "5S": "스페이드 5"}


def table(open_room):
    gm, minji, doyun = open_room("breach", "민지", "도윤", table_dice=True)
    clara = fated(minji)
    gm.do("session.start", cards=["9S", "4H", "2C"])
    gm.do("breach.call", character=clara, aspect="grace", skill="pistol", target=30)
    return gm, minji, doyun, clara


def test_undo_puts_every_card_back_where_it_was(open_room):
    gm, minji, _, clara = table(open_room)
    sheets, done = [], []
    for command, fields in (("breach.flip", {"cards": ["6D"]}), ("breach.cheat", {"card": "4H"})):
        sheets.append(minji.sheet(clara))
        done.append(minji.do(command, **fields)["seq"])
    assert (minji.sheet(clara)["hand"], minji.sheet(clara)["fate_deck"]["left"]) == (["2C", "9S"], 53)
    while done:
        gm.do("room.undo", seq=done.pop())
        assert minji.sheet(clara) == sheets.pop()
    minji.do("breach.flip", cards=["KH"])
    assert gm.view()["last_check"]["total"] == 16


def test_a_held_card_is_in_nobody_elses_page_frames_or_answers(open_room):
    gm, minji, doyun, _ = table(open_room)
    minji.do("breach.flip", cards=["6D"])
    minji.do("chat.say", text="끝")
    for seat in (gm, doyun, minji):
        with seat.stream() as stream:
            seen = json.dumps(frames_until(stream, "끝"), ensure_ascii=False) + seat.everything_visible()
        held, not_held = (seen.count(f'"{card}"') + seen.count(name) for card, name in NAMES.items())
        assert (held != not_held) == (seat is minji)
