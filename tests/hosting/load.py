"""Players who keep talking, and a reader who keeps reading, whatever happens to the servers."""

import copy
import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (met := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return met


def through(server, seat):
    """The same seat, by way of another server."""
    moved = copy.copy(seat)
    moved.server = server
    return moved


def lines_of(seat):
    return [event["text"] for event in seat.events("chat.said")]


class Load:
    """Like a page, each sends a command again under its own id until it is answered, to whichever server is next."""

    def __init__(self, seats, *servers):
        self.seats, self.servers = list(seats), servers
        self.acknowledged, self.streamed = {}, []
        self._hushed, self._done = threading.Event(), threading.Event()

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.seats) + 1)
        self._talkers = [self._threads.submit(self._talk, seat) for seat in self.seats]
        self._reader = self._threads.submit(self._read, self.seats[0])
        return self

    def goes_on(self, commands=10):
        wanted = len(self.acknowledged) + commands
        until(lambda: len(self.acknowledged) >= wanted or any(t.done() and t.result() for t in self._talkers))

    def __exit__(self, failure, *_):
        self._hushed.set()
        try:
            if failure is None:
                for talker in self._talkers:
                    talker.result(60)
                until(lambda: len(self.streamed) >= len(self.acknowledged) or self._reader.done())
        finally:
            self._done.set()
            self._threads.shutdown()
        self._reader.result()

    def assert_each_command_acted_once(self, reader):
        answered = sorted((seq, text) for text, seq in self.acknowledged.items())
        assert [(event["seq"], event["text"]) for event in reader.events("chat.said")] == answered
        assert self.streamed == answered

    def _talk(self, seat):
        servers = itertools.cycle(self.servers)
        for number in itertools.count():
            text = f"말 {seat.id} {number}"
            while not (self._done.is_set() or self._acknowledged(through(next(servers), seat), text)):
                time.sleep(0.02)
            if self._hushed.wait(0.005):
                return

    def _acknowledged(self, seat, text):
        try:
            reply = seat.send("chat.say", id=text, text=text)
        except httpx.TransportError:
            return False
        if reply.is_success:
            self.acknowledged[text] = reply.json()["seq"]
        else:
            assert reply.json()["code"] in ("storage.unreachable", "room.busy"), reply.text
        return reply.is_success

    def _read(self, seat):
        servers = itertools.cycle(self.servers)
        while not self._done.wait(0.02):
            cursor = self.streamed[-1][0] if self.streamed else 0
            with suppress(OSError, EOFError, WebSocketException), through(next(servers), seat).stream(cursor) as stream:
                while not self._done.is_set():
                    with suppress(TimeoutError):
                        events = json.loads(stream.recv(timeout=0.1))["events"]
                        self.streamed += [(each["seq"], each["text"]) for each in events if each["type"] == "chat.said"]
