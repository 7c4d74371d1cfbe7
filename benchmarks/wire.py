"""The least HTTP and WebSocket that a load needs. With a library's client, one core cannot saturate the bare relay."""

import asyncio
import json
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10


class Http:
    """One kept-alive connection, as a browser has."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self._port, self._streams = port, cast(Any, None)
        self._headers = browser_headers(port, cookie)

    async def request(self, method: str, path: str, body: bytes = b"", headers: str = "") -> bytes:
        if self._streams is not None:
            # The server may have closed an idle connection; a browser then tries a new one too.
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                return await self._exchange(method, path, body, headers)
            self.close()
        self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        return await self._exchange(method, path, body, headers)

    async def _exchange(self, method: str, path: str, body: bytes, headers: str) -> bytes:
        reader, writer = self._streams
        head = f"{method} {path} HTTP/1.1\r\n{self._headers}{headers}Content-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        answer = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = answer.partition(b"content-length:")[2].partition(b"\r")[0]
        content: bytes = await reader.readexactly(int(length or 0))
        if not answer.startswith(b"http/1.1 2"):
            raise RuntimeError(f"{method} {path}: {answer[:12].decode()} {content.decode()}")
        return content

    async def post_form(self, path: str, form: str) -> None:
        headers = "Content-Type: application/x-www-form-urlencoded\r\nHX-Request: true\r\n"
        await self.request("POST", path, form.encode(), headers)

    async def post_json(self, path: str, body: Any) -> Any:
        sent = json.dumps(body).encode()
        return json.loads(await self.request("POST", path, sent, "Content-Type: application/json\r\n"))

    def close(self) -> None:
        if self._streams is not None:
            self._streams[1].close()
            self._streams = None


def browser_headers(port: int, cookie: str) -> str:
    return f"Host: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\nAccept-Language: ko\r\nCookie: {cookie}\r\n"


class Socket(asyncio.Protocol):
    def __init__(self, received: Callable[["Socket", bytes], None]) -> None:
        self._received, self._buffer, self._upgraded = received, b"", False
        self.opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(
        cls, port: int, path: str, received: Callable[["Socket", bytes], None], cookie: str = ""
    ) -> "Socket":
        transport, socket = await asyncio.get_running_loop().create_connection(lambda: cls(received), "127.0.0.1", port)
        upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        key = "Sec-WebSocket-Key: bWFkYW5nLWJlbmNobWFyaw==\r\n"
        transport.write(f"GET {path} HTTP/1.1\r\n{browser_headers(port, cookie)}{upgrade}{key}\r\n".encode())
        await socket.opened
        return socket

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 0xFE, len(payload))
        # A mask of zeros leaves the payload as it is.
        self._transport.write(bytes([0x80 | kind]) + size + bytes(4) + payload)

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self.opened.done():
            self.opened.set_exception(error or ConnectionError("The socket was refused."))

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        if not self._upgraded:
            head, complete, rest = self._buffer.partition(b"\r\n\r\n")
            if not complete or not head.startswith(b"HTTP/1.1 101"):
                return self.close() if complete else None
            self._buffer, self._upgraded = rest, True
            self.opened.set_result(None)
        while frame := self._next_frame():
            kind, payload = frame
            if kind == TEXT:
                self._received(self, payload)
            elif kind == PING:
                self.send(payload, PONG)
        return None

    def _next_frame(self) -> tuple[int, bytes] | None:
        buffer = self._buffer
        if len(buffer) < 2:
            return None
        start = {126: 4, 127: 10}.get(buffer[1], 2)
        end = start + (buffer[1] if start == 2 else int.from_bytes(buffer[2:start]))
        if len(buffer) < max(start, end):
            return None
        self._buffer = buffer[end:]
        return buffer[0] & 0x0F, buffer[start:end]
