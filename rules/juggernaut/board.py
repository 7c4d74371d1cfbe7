"""The keyword board. It grows for a whole campaign, so it is read from the log and never kept in the state."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from rules.core import ANYONE, Event, Model, Recollection, Who
from rules.juggernaut.fight import Scarred
from rules.juggernaut.keywords import Forced
from rules.juggernaut.narration import Corrected, Narrated
from rules.juggernaut.passages import Passage
from rules.juggernaut.state import Keyword, Stamp


class Telling(Model):
    passage: Passage
    corrections: tuple[str, ...]


class Entry(Model):
    keyword: Keyword
    # None is the GM.
    by: Who | None
    on: Who | None
    tellings: tuple[Telling, ...]


def board(events: Iterable[Event]) -> list[Entry]:
    """Every keyword that these events force, the latest first."""
    stamps: list[Stamp] = []
    passages: dict[str, list[Passage]] = defaultdict(list)
    corrections: dict[str, list[str]] = defaultdict(list)
    for event in events:
        match event:
            case Forced() | Scarred():
                stamps.append(event.stamp)
            case Narrated():
                for keyword in event.keywords:
                    passages[keyword.id].append(event.passage)
            case Corrected():
                corrections[event.excerpt.passage].append(event.text)

    def entry(stamp: Stamp, keyword: Keyword) -> Entry:
        # A narrator may paraphrase, and then any passage told under the keyword could be the one.
        told = [passage for passage in passages[keyword.id] if passage.uses(keyword)] or passages[keyword.id]
        by, on = (None, stamp.character) if stamp.by_gm else (stamp.character, stamp.enemy if keyword.wound else None)
        tellings = tuple(Telling(passage=passage, corrections=tuple(corrections[passage.id])) for passage in told)
        return Entry(keyword=keyword, by=by, on=on, tellings=tellings)

    return [entry(stamp, keyword) for stamp in reversed(stamps) for keyword in stamp.keywords]


class Board(Model):
    entries: tuple[Entry, ...]


class AskBoard(Recollection):
    type: Literal["juggernaut.board"] = "juggernaut.board"
    by = ANYONE
    reads = (Forced, Scarred, Narrated, Corrected)

    def answer(self, events: Sequence[Event]) -> Board:
        return Board(entries=tuple(board(events)))
