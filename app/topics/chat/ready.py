"""The GM asks whether everyone is ready, as after a break."""

from collections.abc import Iterable
from typing import Literal

from app.play.change import Change
from app.play.room import Member, Part, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import section
from rules.core import EVERYONE, GMS_ONLY, Event, OptionalLine, Refusal, SeatId


class ReadyCheck(Part):
    type: Literal["chat.ready_check"] = "chat.ready_check"
    question: str
    asked: tuple[SeatId, ...]
    ready: tuple[SeatId, ...] = ()
    not_yet: tuple[SeatId, ...] = ()
    lapses: bool = False

    def awaited(self, seats: Iterable[Member]) -> list[Member]:
        """Nobody waits for a seat that has since stepped away or left."""
        return [seat for seat in seats if seat.id in self.asked and seat.id not in self.ready and seat.is_playing]


@section
def ready_check(source: Source) -> ReadyCheck | None:
    return source.part(ReadyCheck)


class ReadyAsked(Event):
    type: Literal["chat.ready_asked"] = "chat.ready_asked"
    gm: str
    question: str


class ReadyEnded(Event):
    type: Literal["chat.ready_ended"] = "chat.ready_ended"
    not_ready: tuple[str, ...]


class AskReady(RoomCommand):
    type: Literal["chat.ask_ready"] = "chat.ask_ready"
    by = GMS_ONLY
    question: OptionalLine = ""
    # It then ends by itself when a session starts or ends.
    lapses: bool = False

    async def resolve(self, change: Change) -> None:
        asked = tuple(seat.id for seat in change.room.members if seat.is_playing and seat.id != change.actor.id)
        if not asked:
            raise Refusal("chat.nobody_to_ask")
        change.put(ReadyCheck(question=self.question, asked=asked, lapses=self.lapses))
        change.tell(EVERYONE, ReadyAsked(gm=change.actor.name, question=self.question))


class AnswerReady(RoomCommand):
    type: Literal["chat.ready"] = "chat.ready"
    ready: bool = True

    async def resolve(self, change: Change) -> None:
        check, me = _open_check(change.room), change.actor.id
        if me not in check.asked:
            raise Refusal("prompt.not_asked")
        ready, not_yet = (tuple(seat for seat in seats if seat != me) for seats in (check.ready, check.not_yet))
        change.put(
            check.but(ready=(*ready, me), not_yet=not_yet)
            if self.ready
            else check.but(ready=ready, not_yet=(*not_yet, me))
        )


class EndReady(RoomCommand):
    type: Literal["chat.end_ready"] = "chat.end_ready"
    by = GMS_ONLY

    async def resolve(self, change: Change) -> None:
        _end(change, _open_check(change.room))


async def follow(change: Change) -> None:
    if (check := change.room.part(ReadyCheck)) is None:
        return
    has_lapsed = check.lapses and change.room.state.session.open != change.before.state.session.open
    if has_lapsed or not check.awaited(change.room.members):
        _end(change, check)


def _open_check(room: Room) -> ReadyCheck:
    if (check := room.part(ReadyCheck)) is None:
        raise Refusal("chat.no_ready_check")
    return check


def _end(change: Change, check: ReadyCheck) -> None:
    missing = (seat.name for seat in change.room.members if seat.id in check.asked and seat.id not in check.ready)
    change.drop(check)
    change.tell(EVERYONE, ReadyEnded(not_ready=tuple(missing)))
