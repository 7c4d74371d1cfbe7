"""What a line's first words can say about it: `Name: …`, `/me …` and `/desc …`. A sender asks for these readings."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.core import Character
from rules.core.text import loosely
from rules.dice import looks_like_a_command

SPOKEN = re.compile(r"([^\n]+?)\s*[:：]\s*(\S.*)", re.DOTALL)
ACTION = re.compile(r"/(?:me|em)\s+(\S.*)", re.DOTALL | re.IGNORECASE)
DESCRIPTION = re.compile(r"/desc\s+(\S.*)", re.DOTALL | re.IGNORECASE)
_SLASH_COMMAND = re.compile(r"/[A-Za-z가-힣]+(?:\s|$)")


def speaker_in(cast: Sequence[Character], text: str) -> tuple[Character | None, str]:
    """The character that a GM's line begins by naming, and what it says."""
    if (named := SPOKEN.fullmatch(text)) and (called := characters_called(cast, named[1])):
        # Speaking would bring on one who is backstage, so a namesake on stage comes first.
        return min(reversed(called), key=lambda each: each.backstage), named[2]
    return None, text


def characters_called(cast: Sequence[Character], name: str) -> list[Character]:
    """A masked NPC answers to its mask, its true name, and both as the composer lists them."""
    called = loosely(name)
    return [each for each in cast if called in _names_of(each.name, each.true_name)]


@lru_cache(maxsize=1024)
def _names_of(name: str, true_name: str) -> frozenset[str]:
    return frozenset(map(loosely, (name, true_name, f"{name} ({true_name})") if true_name else (name,)))


def seems_meant_as_a_command(text: str) -> bool:
    return bool(_SLASH_COMMAND.match(text)) or looks_like_a_command(text)
