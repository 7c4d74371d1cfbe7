"""Seating a socket."""

from collections.abc import Callable

from fastapi import WebSocket

from app.live.connection import NOT_SEATED, ROOM_GONE, TRY_AGAIN_LATER, Feed, close, keep_up
from app.storage.trouble import Unavailable
from app.web.visit import Sitting, Visit
from rules.core import Missing, Refusal

MOST_SOCKETS_A_SEAT = 20


async def serve_socket(socket: WebSocket, room_id: str, feed_for: Callable[[Sitting], Feed]) -> None:
    # Closing before accepting would lose the code that says why.
    await socket.accept()
    try:
        sitting = await Visit(socket).sit(room_id)
    except Refusal as refusal:
        await close(socket, ROOM_GONE if isinstance(refusal, Missing) else NOT_SEATED)
    except Unavailable:
        await close(socket, TRY_AGAIN_LATER)
    else:
        if sitting.visit.settings.rate_limits and sitting.live.sockets_of(sitting.seat.id) >= MOST_SOCKETS_A_SEAT:
            return await close(socket, TRY_AGAIN_LATER)
        await keep_up(socket, sitting.live, sitting.seat, feed_for(sitting))
