"""Moves that the tests of characters and pairs share, made through the API."""

import re

import httpx

from tests.games.buddy.player import overed
from tests.support.client import Seat, expect


def undo(gm):
    gm.do("room.undo", seq=gm.view()["undoable"])


def claim(gm, seat):
    """A new person takes the seat by the GM's reissued link."""
    issued = gm.request("POST", f"{gm.page}/seats/{seat.id}/link").text
    link = re.search(r'value="[^"]*(/claim/[^"]+)"', issued)[1]
    token = httpx.post(gm.server.url + link, trust_env=False).cookies["madang"]
    return Seat(gm.server, gm.room, {"seat": seat.id, "token": token})


class Pair:
    """민지 plays 서윤 (`a`) and 도윤 plays 도하 (`b`). They are engaged, both at 32%, and not yet a pair."""

    def __init__(self, open_room, **options):
        self.room = open_room("buddy", "민지", "도윤", table_dice=True, **options)
        self.gm, self.minji, self.doyun = self.room
        self.a = overed(self.minji, "서윤", code_name="잔향", works="고등학생", syndromes=["하누만", "엔젤 헤일로"])
        self.b = overed(self.doyun, "도하", code_name="영하 4도", works="UGN 에이전트", impulse="fear")
        self.begin()

    def begin(self):
        self.gm.do("session.start")
        self.gm.do("buddy.engage", characters=[self.a, self.b])

    def move_to(self, room):
        self.gm, self.minji, self.doyun = room.gm, room.join("민지", self.minji), room.join("도윤", self.doyun)
        self.minji.do("character.bring", character=self.a)
        self.doyun.do("character.bring", character=self.b)
        self.begin()

    @property
    def id(self):
        return self.minji.sheet(self.a)["pair"]

    @property
    def api(self):
        return f"/api/v1/pairs/{self.id}"

    def sheet(self):
        return self.minji.get(self.api).json()

    def try_edit(self, seat, kind, /, **fields):
        return seat.request("POST", f"{self.api}/edits", json={"type": f"pair.{kind}", **fields})

    def edit(self, seat, kind, /, **fields):
        return expect(200, self.try_edit(seat, kind, **fields)).json()

    def encroach(self, character, to):
        self.gm.do("character.set", character=character, field="encroachment", value=to)

    def agree(self):
        for seat in (self.doyun, self.gm):
            seat.do("buddy.consent", agree=True)

    def declare(self):
        self.minji.do("buddy.pair", giver=self.a, receivers=[self.b])
        self.agree()
        for seat in (self.minji, self.doyun):
            seat.do("buddy.roleplay", text="손을 잡는다.")

    def pair(self, first=5, second=7):
        self.declare()
        self.minji.do("buddy.roll", dice=[first])
        self.doyun.do("buddy.roll", dice=[second])

    def imprint(self, **fields):
        self.minji.do("buddy.imprint", character=self.a, partner=self.b, **fields)
        self.agree()

    def record(self, title, summary=""):
        self.gm.do("buddy.record", title=title, summary=summary)
        return next(each for each in self.sheet()["scenarios"] if each["title"] == title)
