"""For a game whose rules say who stands with whom. The stage draws its groups as zones."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from rules.core.commands import Command
from rules.core.model import CharacterId
from rules.core.situation import Situation


class Group(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def members(self) -> tuple[CharacterId, ...]: ...


class Grouping(NamedTuple):
    # Given the game's table.
    groups: Callable[[Any], Iterable[Group]]
    # What it means to put a character's piece beside another's, or on its own.
    move: Callable[[Situation[Any, Any, Any], CharacterId, CharacterId | None], Command]
