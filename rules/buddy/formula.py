"""A number that may grow with an effect's level, written as the books write it: `3`, `-LV`, `+[LV×2]`, `LV+1`."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator
from pydantic_core import PydanticCustomError

from rules.core import OptionalName

SPELLINGS = str.maketrans({"×": "*", "X": "*", "−": "-", " ": ""})
BRACKETED = re.compile(r"([+-]?)[\[(](.+)[\])]")
TERM = re.compile(r"([+-]?)(?:([0-9]{1,3})|([0-9]{1,2})\*?LV|LV(?:\*([0-9]{1,2}))?)")


def value_at(formula: str, level: int) -> int:
    plain = unicodedata.normalize("NFKC", formula).upper().replace("레벨", "LV").translate(SPELLINGS)
    sign, terms = found.groups() if (found := BRACKETED.fullmatch(plain)) else ("", plain)
    total = sum(_term(term, level) for term in re.split(r"(?=[+-])", terms) if term)
    return -total if sign == "-" else total


def _term(text: str, level: int) -> int:
    if not (found := TERM.fullmatch(text)):
        raise ValueError(text)
    sign, number, times_before, times_after = found.groups()
    value = int(number) if number else level * int(times_before or times_after or 1)
    return -value if sign == "-" else value


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _readable(formula: str) -> str:
    try:
        value_at(formula, 1)
    except ValueError:
        raise PydanticCustomError("formula", "not a number or a formula of LV", {"formula": formula}) from None
    return formula


Formula = Annotated[OptionalName, BeforeValidator(_as_text), AfterValidator(_readable)]
