"""The rooms that are in memory: those in use, and a few of the latest others."""

from collections import OrderedDict
from functools import partial
from weakref import WeakValueDictionary

from app.ids import is_id
from app.play import store
from app.play.live_room import LiveRoom
from app.play.peers import Peers
from app.settings import Settings
from app.storage.database import Database
from rules.core import Missing

IDLE_ROOMS_KEPT = 128


class Rooms:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.settings = settings
        # A socket or a request holds its room, so there are never two copies of one.
        self.in_memory: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._latest: OrderedDict[str, LiveRoom] = OrderedDict()
        self.peers = Peers(self)

    async def get(self, room_id: str) -> LiveRoom:
        if (live := self.in_memory.get(room_id)) is None:
            live = await self._load(room_id)
        elif self.database.shared:
            await live.refresh()
        if live.deleted:
            raise Missing("room.unknown")
        self._latest[room_id] = live
        self._latest.move_to_end(room_id)
        if len(self._latest) > IDLE_ROOMS_KEPT:
            self._latest.popitem(last=False)
        return live

    async def _load(self, room_id: str) -> LiveRoom:
        room = await self.database.read(partial(store.load, room_id=room_id)) if is_id(room_id) else None
        if room is None:
            raise Missing("room.unknown")
        return self.in_memory.setdefault(room_id, LiveRoom(self, room))
