"""Drawing a table in memory as the server would."""

import html
import re
from urllib.parse import parse_qsl

from app.play.entries import Entry
from app.play.room import Member, Room, Setup
from app.render.renderer import renderer_for
from app.render.screen import Screen

SURROUNDINGS = {"address": "https://madang.example", "path": "/", "theme": "auto"}


def room_of(table, seq=0):
    seats = tuple(Member(**seat.model_dump(), person=seat.id) for seat in table.seats)
    setup = Setup(name="금요일 밤", options=table.options, invite="invite")
    return Room(id="room", game=table.game, setup=setup, state=table.state, opened_at=0, seats=seats, seq=seq)


def entries_of(table, start=0):
    told = enumerate(table.told[start:], start + 1)
    return [Entry(seq, event, audience, table.gm.id, 1, 0) for seq, (event, audience) in told]


def screen_of(room, seat_id, language="ko"):
    return Screen(renderer_for("", language, room.game.id), room, room.member(seat_id), frozenset())


def panel(sitter, name, **query):
    return screen_of(room_of(sitter.table), sitter.id).panel(name, query, **SURROUNDINGS)


def drawn(sitter, place):
    return screen_of(room_of(sitter.table), sitter.id).fragment(f"room/{place}.html", region=place)


def everything_drawn(screen):
    """The page, and every panel that can be reached from it, by address."""
    seen, unread = {}, {"": screen.page(lines="", **SURROUNDINGS)}
    while unread:
        address, text = unread.popitem()
        seen[address] = text
        for link in set(map(html.unescape, re.findall(r'data-(?:folded-)?panel="([^"]+)"', text))) - {*seen, *unread}:
            name, _, query = link.partition("?")
            unread[link] = screen.panel(name, dict(parse_qsl(query)), **SURROUNDINGS)
    return seen


def text_of(table, sitter, language="ko"):
    """What a seat reads outside the log and the panels."""
    regions = "".join(screen_of(room_of(table), sitter.id, language).all_regions().values())
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", regions)).split())


def ticked(form):
    """The values of a form's lists of choices that are ticked beforehand."""
    return re.findall(r'name="[\w.]+\[\]" value="(\w+)" checked', form)
