"""Text as people type it, checked once on the way in. State holds plain `str`."""

import re
import unicodedata
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints
from pydantic_core import PydanticCustomError

IMPOSSIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
# Hangul fillers and the blank Braille cell count as letters and symbols, yet draw nothing.
FILLERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def is_blank(text: str) -> bool:
    return all(_draws_nothing(c) or c.isspace() or unicodedata.category(c) == "Mn" for c in text)


def looks_like(one: str, other: str) -> bool:
    seen = ("".join(c for c in text if not _draws_nothing(c)).casefold().split() for text in (one, other))
    return next(seen) == next(seen)


def loosely(name: str) -> str:
    """Without its spaces and capitals, which people type either way."""
    return "".join(name.casefold().split())


def _draws_nothing(character: str) -> bool:
    return character in FILLERS or unicodedata.category(character) in ("Cf", "Cc")


def with_plain_breaks(text: str) -> str:
    """Word processors and slides copy a line break as U+000B, and a page break as U+000C."""
    return re.sub("\r\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)


def clean(value: object, *, longest: int, multiline: bool = False, optional: bool = False) -> str:
    if not isinstance(value, str):
        raise PydanticCustomError("string_type", "expected text")
    text = with_plain_breaks(value)
    if IMPOSSIBLE.search(text):
        raise PydanticCustomError("text_impossible", "holds a character that cannot be stored")
    # NFC, not NFKC, which would rewrite ㅋㅋ.
    text = unicodedata.normalize("NFC", text)
    text = text.strip() if multiline else " ".join(text.split())
    if len(text) > longest:
        raise PydanticCustomError("string_too_long", "too long", {"max_length": longest})
    if not is_blank(text):
        return text
    if optional:
        return ""
    raise PydanticCustomError("missing", "empty")


def typed(longest: int, *, multiline: bool = False, optional: bool = False) -> BeforeValidator:
    return BeforeValidator(partial(clean, longest=longest, multiline=multiline, optional=optional))


Name = Annotated[str, typed(40)]
OptionalName = Annotated[str, typed(40, optional=True)]
Line = Annotated[str, typed(200)]
OptionalLine = Annotated[str, typed(200, optional=True)]
Prose = Annotated[str, typed(4000, multiline=True)]
OptionalProse = Annotated[str, typed(4000, multiline=True, optional=True)]
PaletteText = Annotated[str, typed(20_000, multiline=True, optional=True)]
Colour = Annotated[str, StringConstraints(pattern=r"^(#[0-9a-fA-F]{6})?$", to_lower=True)]
