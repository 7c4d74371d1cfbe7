"""Moves that the tests of characters and pairs share, made through the API."""

import re

import httpx

from tests.support.client import Seat


def undo(gm):
    gm.do("room.undo", seq=gm.view()["undoable"])


def claim(gm, seat):
    """A new person takes the seat by the GM's reissued link."""
    issued = gm.request("POST", f"{gm.page}/seats/{seat.id}/link").text
    link = re.search(r'value="[^"]*(/claim/[^"]+)"', issued)[1]
    token = httpx.post(gm.server.url + link, trust_env=False).cookies["madang"]
    return Seat(gm.server, gm.room, {"seat": seat.id, "token": token})
