"""A room as one seat sees it. Templates and the API get a `View`, never the room itself."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from app.play.room import Key, Member, PartT, Room, Setup
from app.play.topics import topics
from rules.core import Character, Missing, SeatId, Session, Situation, Who

SETUP, SEATS, PRESENCE, UNDO = Key("setup"), Key("seats"), Key("presence"), Key("undo")
ANY = "*"
WHOLE_GAME = (SETUP, SEATS, Key("table"), Key("session"), Key("pending"), Key("cast"), Key("character", ANY))


class Source:
    """Hands a section what it asks for and notes it, so that a region is redrawn just when what it read has changed."""

    def __init__(self, room: Room, seat: Member, present: frozenset[SeatId]) -> None:
        self._room, self._present = room, present
        self.game = room.game
        self.seat = seat
        self.read: set[Key] = set()

    def setup(self) -> Setup:
        self.read.add(SETUP)
        return self._room.setup

    def seats(self) -> list[Member]:
        self.read.add(SEATS)
        return self._room.members

    def present(self) -> frozenset[SeatId]:
        self.read.add(PRESENCE)
        return self._present

    def undoable(self) -> int | None:
        self.read.add(UNDO)
        return self._room.undoable

    def session(self) -> Session:
        self.read.add(Key("session"))
        return self._room.state.session

    def cast(self) -> tuple[str, ...]:
        self.read.add(Key("cast"))
        return tuple(self._room.stored[Key("cast")])

    def owner(self, character_id: str) -> SeatId | None:
        """Counts as part of the cast, so that a list of cards is not redrawn whenever one sheet changes."""
        self.read.add(Key("cast"))
        character: Character = self._room.stored[Key("character", character_id)]
        return character.owner

    def who(self, character_id: str) -> Who:
        """Counts as part of the cast too."""
        self.read.add(Key("cast"))
        character: Character = self._room.stored[Key("character", character_id)]
        return character.who

    def table(self) -> Any:
        self.read.add(Key("table"))
        return self._room.state.table

    def character(self, character_id: str) -> Character:
        self.read.add(key := Key("character", character_id))
        if not isinstance(character := self._room.stored.get(key), Character):
            raise Missing("character.unknown")
        return character

    def situation(self) -> Situation[Any, Any, Any]:
        self.read.update(WHOLE_GAME)
        return self._room.situation(self.seat)

    def part(self, kind: type[PartT], part_id: str = "") -> PartT | None:
        self.read.add(Key(kind.kind(), part_id))
        return self._room.part(kind, part_id)

    def all(self, kind: type[PartT]) -> list[PartT]:
        self.read.add(Key(kind.kind(), ANY))
        return self._room.all(kind)


def changes_between(earlier: Room, later: Room) -> set[Key]:
    parts = later.parts_changed_since(earlier)
    changed = {*parts, *(Key(key.kind, ANY) for key in parts)}
    if any(key.kind == "character" and _billing(earlier, key) != _billing(later, key) for key in parts):
        changed.add(Key("cast"))
    others = (
        (SETUP, earlier.setup, later.setup),
        (SEATS, earlier.seats, later.seats),
        (UNDO, earlier.undoable, later.undoable),
    )
    return changed | {key for key, old, new in others if old is not new and old != new}


def _billing(room: Room, key: Key) -> tuple[SeatId | None, str] | None:
    character = room.stored.get(key)
    return (character.owner, character.name) if character else None


SectionT = TypeVar("SectionT", bound=Callable[..., Any])
_SECTIONS: dict[str, Callable[..., Any]] = {}
_TAKE_ARGUMENTS: set[str] = set()


def section(show: SectionT) -> SectionT:
    """`show(source)` becomes `view.show` and a key of the API's view; `show(source, x)` becomes `view.show(x)`."""
    _SECTIONS[show.__name__] = show
    if len(inspect.signature(show).parameters) > 1:
        _TAKE_ARGUMENTS.add(show.__name__)
    return show


class View:
    """Each section is worked out when it is first looked at."""

    def __init__(self, room: Room, seat: Member, present: frozenset[SeatId]) -> None:
        self.id, self.seq, self.game = room.id, room.seq, room.game.id
        self.is_gm = seat.is_gm
        self.plays = seat.role != "spectator"
        self.seat_id = seat.id
        self._source = Source(room, seat, present)
        self._known: dict[tuple[Any, ...], tuple[Any, set[Key]]] = {}
        topics()

    def __getattr__(self, name: str) -> Any:
        if name not in _SECTIONS:
            raise AttributeError(name)
        return partial(self._section, name) if name in _TAKE_ARGUMENTS else self._section(name)

    @contextmanager
    def noting(self) -> Iterator[set[Key]]:
        """What is read inside, apart from what is read outside."""
        outer, self._source.read = self._source.read, set()
        try:
            yield self._source.read
        finally:
            self._source.read = outer

    def as_json(self) -> dict[str, Any]:
        shown = to_jsonable_python({name: self._section(name) for name in _SECTIONS.keys() - _TAKE_ARGUMENTS})
        spotlight = shown.pop("spotlight")
        return {"id": self.id, "seq": self.seq, "game": self.game, **dict(sorted((shown | spotlight).items()))}

    def _section(self, name: str, *arguments: Any) -> Any:
        if (known := self._known.get((name, *arguments))) is None:
            with self.noting() as read:
                known = self._known[name, *arguments] = (_SECTIONS[name](self._source, *arguments), read)
        self._source.read |= known[1]
        return known[0]
