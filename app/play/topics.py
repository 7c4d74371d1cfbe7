"""What every room can do whatever its game. Each module of `app.topics` declares subclasses of these."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from app.discovery import modules_in
from app.play.room import Member, Part, Room
from rules.core import EVERYONE, Audience, Event, Model
from rules.core.commands import Request
from rules.core.model import declared_in

if TYPE_CHECKING:
    from app.play.change import Change
    from app.play.live_room import LiveRoom


class RoomCommand(Request):
    async def resolve(self, change: "Change") -> None:
        raise NotImplementedError


class RoomQuestion(Request):
    """Changes nothing, but may read the log or the database."""

    async def answer(self, live: "LiveRoom", seat: Member) -> Model:
        raise NotImplementedError


class Signal(Request):
    """Passed to the pages that are open now, and never stored: someone is typing, a piece is being dragged."""

    def audience(self, room: Room, sender: Member) -> Audience:
        return EVERYONE


@dataclass(frozen=True)
class Topics:
    commands: dict[str, type[RoomCommand]]
    questions: dict[str, type[RoomQuestion]]
    signals: dict[str, type[Signal]]
    events: dict[str, type[Event]]
    parts: dict[str, type[Part]]
    # A module's `follow(change)` sees every change before it is stored, and may add to it.
    followers: list[Callable[["Change"], Awaitable[None]]]


@cache
def topics() -> Topics:
    modules = modules_in("app.topics")
    return Topics(
        commands=declared_in(modules, RoomCommand),
        questions=declared_in(modules, RoomQuestion),
        signals=declared_in(modules, Signal),
        events=declared_in(modules, Event),
        parts=declared_in(modules, Part),
        followers=[module.follow for module in modules if hasattr(module, "follow")],
    )
