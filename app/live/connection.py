"""Keeping one socket up to date."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.play.commands import still_seated
from app.play.live_room import LiveRoom, Watcher
from app.play.room import Member, Room
from app.storage.trouble import Unavailable
from rules.core import Forbidden

Frame = dict[str, Any]
Send = Callable[[Frame], Awaitable[None]]

STALLED_AFTER_SECONDS = 10
TRY_AGAIN_LATER, NOT_SEATED, ROOM_GONE = 1013, 4403, 4404


class Feed(Protocol):
    async def catch_up(self, room: Room, seat: Member, signals: list[Frame], send: Send) -> None:
        """Send all that the socket has not had yet, up to this moment of the room."""


async def keep_up(socket: WebSocket, live: LiveRoom, seat: Member, feed: Feed) -> None:
    # Watch before reading, or a change in between would be missed.
    with live.watched_by(seat.id) as watcher, suppress(WebSocketDisconnect):
        listening = asyncio.create_task(_listen(socket, watcher))
        try:
            code = await _send_until_over(socket, live, seat, feed, watcher, listening)
        finally:
            listening.cancel()
        if code is not None:
            await close(socket, code)


async def close(socket: WebSocket, code: int) -> None:
    # The other end may be gone already, or not reading.
    with suppress(TimeoutError, RuntimeError, WebSocketDisconnect):
        async with asyncio.timeout(STALLED_AFTER_SECONDS):
            await socket.close(code)


async def _send_until_over(
    socket: WebSocket, live: LiveRoom, seat: Member, feed: Feed, watcher: Watcher, listening: asyncio.Task[None]
) -> int | None:
    async def send(frame: Frame) -> None:
        if listening.done():
            raise WebSocketDisconnect
        async with asyncio.timeout(STALLED_AFTER_SECONDS):
            await socket.send({"type": "websocket.send", "text": to_json(frame).decode()})

    while not listening.done():
        watcher.woken.clear()
        if live.deleted:
            return ROOM_GONE
        signals = list(watcher.signals)
        watcher.signals.clear()
        try:
            await feed.catch_up(live.room, still_seated(live.room, seat), signals, send)
        except Forbidden:
            return NOT_SEATED
        except (TimeoutError, Unavailable):
            return TRY_AGAIN_LATER
        await watcher.woken.wait()
    return None


async def _listen(socket: WebSocket, watcher: Watcher) -> None:
    """A page cannot see the protocol's pings, so it sends a frame of its own to learn that the line is alive."""
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            watcher.signals.append({"type": "pong"})
            watcher.woken.set()
    finally:
        watcher.woken.set()
