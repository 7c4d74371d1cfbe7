"""The chat palette: lines to send, under headings, and the names that `{name}` stands for."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.core import Invalid
from rules.core.text import loosely

DEEPEST_DEFINITION = 10
LONGEST_FILLED = 4_000

HEADING = re.compile(r"[#＃]{3,}(.*)")
DEFINITION = re.compile(r"[/／]{2}([^=＝]+)[=＝](.*)")
VARIABLE = re.compile(r"([{｛][^{}｛｝\n]+[}｝])")


def name_key(name: str) -> str:
    """Names match whatever their case, width and spacing: `ＲＣ` is `rc`, and `max hp` is `max_hp`."""
    return loosely(unicodedata.normalize("NFKC", name).replace("_", ""))


class Section(NamedTuple):
    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Palette:
    sections: tuple[Section, ...]
    # By `name_key`. Of two definitions of a name, the later holds.
    definitions: Mapping[str, str]

    def variables(self, sheet: Mapping[str, str]) -> "Variables":
        """The sheet's values come first, so a palette's copy of one never goes stale."""
        return Variables({**self.definitions, **{name_key(name): value for name, value in sheet.items()}})


@lru_cache(maxsize=256)
def read_palette(text: str) -> Palette:
    sections: list[tuple[str, list[str]]] = [("", [])]
    definitions: dict[str, str] = {}
    for line in filter(None, map(str.strip, text.removeprefix("\ufeff").splitlines())):
        if heading := HEADING.fullmatch(line):
            sections.append((heading[1].strip(), []))
        elif definition := DEFINITION.fullmatch(line):
            definitions[name_key(definition[1])] = definition[2].strip()
        else:
            sections[-1][1].append(line)
    return Palette(tuple(Section(heading, tuple(lines)) for heading, lines in sections if lines), definitions)


class Variables:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values
        # Each name is worked out once at each depth, or ten short definitions could ask for a billion steps.
        self._filled: dict[tuple[str, int], str] = {}

    def fill(self, text: str) -> str:
        """A name that stands for nothing is left as typed, since braces are also just punctuation."""
        return self._fill(text, ())

    def _fill(self, text: str, within: tuple[str, ...]) -> str:
        filled = ""
        for piece in VARIABLE.split(text):
            known = VARIABLE.fullmatch(piece) and name_key(piece[1:-1]) in self._values
            filled += self._value(piece[1:-1].strip(), within) if known else piece
            if len(filled) > LONGEST_FILLED:
                raise Invalid("palette.too_long", most=LONGEST_FILLED)
        return filled

    def _value(self, name: str, within: tuple[str, ...]) -> str:
        key, keys = name_key(name), [name_key(outer) for outer in within]
        if key in keys:
            raise Invalid("palette.cycle", names=" → ".join((*within[keys.index(key) :], name)))
        if len(within) == DEEPEST_DEFINITION:
            raise Invalid("palette.too_deep", name=within[0], most=DEEPEST_DEFINITION)
        if (key, len(within)) not in self._filled:
            self._filled[key, len(within)] = self._fill(self._values[key], (*within, name))
        return self._filled[key, len(within)]
