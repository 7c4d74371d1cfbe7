"""Cues: lines of a script such as `[handout: The note]`, which do something instead of being spoken.

A topic adds a kind of cue with `@cue("its word", "그 낱말")` on a function of the change and the name after the colon.
Its `knows` says whether that name means anything, so that the GM can be told of a slip beforehand.
"""

import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from app.play.change import Change
from app.play.sources import Source
from rules.core.text import loosely

Performer = Callable[[Change, str], Awaitable[None]]
_Knows = Callable[[Source, str], object]

_CUE = re.compile(r"[\[［]([^:：\]］]{1,20})(?:[:：](.*))?[\]］]")
_PERFORMERS: dict[str, Performer] = {}
_KNOWS: dict[Performer, _Knows] = {}


def cue(*words: str, knows: _Knows) -> Callable[[Performer], Performer]:
    def declare(performer: Performer) -> Performer:
        _PERFORMERS.update(dict.fromkeys(map(loosely, words), performer))
        _KNOWS[performer] = knows
        return performer

    return declare


def cue_in(line: str) -> Callable[[Change], Awaitable[None]] | None:
    """Any other line in brackets is narration."""
    return partial(_perform, *found) if (found := _read(line)) else None


def name_unknown_in(source: Source, line: str) -> str | None:
    """What follows the colon, if the line is a cue and nothing is called that."""
    if found := _read(line):
        performer, name = found
        return None if _KNOWS[performer](source, name) else name
    return None


def names_cued(performer: Performer, lines: Iterable[str]) -> list[str]:
    """What follows the colon in each of these lines that is a cue of that kind."""
    return [name for its_performer, name in filter(None, map(_read, lines)) if its_performer is performer]


def _read(line: str) -> tuple[Performer, str] | None:
    if (found := _CUE.fullmatch(line)) and (performer := _PERFORMERS.get(loosely(found[1]))):
        return performer, (found[2] or "").strip()
    return None


async def _perform(performer: Performer, name: str, change: Change) -> None:
    await performer(change, name)
