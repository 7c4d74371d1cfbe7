"""Arithmetic that remembers how it was written and how the dice fell."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.core import Chance, Invalid
from rules.dice.cup import require_throwable
from rules.dice.roll import Throw, listed

# JavaScript, and so any reader of the API, counts exactly up to 2**53.
LARGEST = 10**15

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
SPELLINGS = {"=>": ">=", "=<": "<=", "==": "=", "!=": "<>", "≥": ">=", "≤": "<="}


@dataclass(frozen=True, slots=True)
class Term:
    value: int
    written: str
    working: str
    throws: tuple[Throw, ...] = ()
    # What a leading minus was put on, so that `--3` can be written `+3`.
    opposite: "Term | None" = None
    # What is inside, if the whole term is in brackets.
    enclosed: "Term | None" = None

    def __post_init__(self) -> None:
        if abs(self.value) > LARGEST:
            raise Invalid("dice.number_too_large")

    @property
    def fixed(self) -> int:
        """The value, where the line shows only a number: dice thrown there would go unseen."""
        if self.throws:
            raise Invalid("dice.number_needed", found=self.written)
        return self.value


class Target(NamedTuple):
    comparison: str
    # None for `>=?`: the GM has not said.
    number: int | None

    def __str__(self) -> str:
        return f"{self.comparison}{'?' if self.number is None else self.number}"

    def met_by(self, value: int) -> bool | None:
        return None if self.number is None else COMPARISONS[self.comparison](value, self.number)


class Keep(NamedTuple):
    """Keep or drop (`K`, `D`) so many of the highest or lowest (`H`, `L`)."""

    rule: str
    number: int

    def ignored(self, values: list[int]) -> set[int]:
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.rule.endswith("H"))
        return set(ranked[self.number :] if self.rule.startswith("K") else ranked[: self.number])


def number(digits: str) -> Term:
    if len(digits := digits.lstrip("0") or "0") > len(str(LARGEST)):
        raise Invalid("dice.number_too_large")
    return Term(int(digits), digits, digits)


def group(inner: Term) -> Term:
    return Term(inner.value, f"({inner.written})", f"({inner.working})", inner.throws, enclosed=inner)


def negate(term: Term) -> Term:
    return term.opposite or Term(-term.value, f"-{term.written}", f"-{term.working}", term.throws, opposite=term)


def add(left: Term, right: Term) -> Term:
    sign, shown = ("-", right.opposite) if right.opposite else ("+", right)
    return _joined(left.value + right.value, left, sign, shown)


def subtract(left: Term, right: Term) -> Term:
    return add(left, negate(right))


def multiply(left: Term, right: Term) -> Term:
    return _joined(left.value * right.value, left, "*", right)


def divide(left: Term, right: Term, rounding: str | None) -> Term:
    if right.value == 0:
        raise Invalid("dice.division_by_zero", found=right.written)
    exact = Fraction(left.value, right.value)
    match rounding:
        case "U" | "C":
            value, mark = math.ceil(exact), "U"
        case "R":  # halves go away from zero, not to the even neighbour
            value, mark = math.floor(abs(exact) + Fraction(1, 2)) * (1 if exact > 0 else -1), "R"
        case _:
            value, mark = math.floor(exact), rounding or ""
    return _joined(value, left, "/", replace(right, written=right.written + mark, working=right.working + mark))


def dice(chance: Chance, count: int, sides: int, keep: Keep | None) -> Term:
    # A D66 is two d6, read as tens and ones.
    each, real_sides = (2, 6) if sides == 66 else (1, sides)
    require_throwable(count, sides)
    faces = chance.dice(count * each, real_sides)
    values = (
        [10 * tens + ones for tens, ones in zip(faces[::2], faces[1::2], strict=True)] if each == 2 else list(faces)
    )
    ignored = keep.ignored(values) if keep else set()
    throw = Throw(sides=real_sides, faces=faces, ignored=tuple(n for n in range(len(faces)) if n // each in ignored))
    total = sum(value for n, value in enumerate(values) if n not in ignored)
    written = f"{count}D{sides}{keep.rule}{keep.number}" if keep else f"{count}D{sides}"
    return Term(total, written, f"{total}[{listed(sorted(values) if keep else values)}]", (throw,))


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def _joined(value: int, left: Term, sign: str, right: Term) -> Term:
    return Term(
        value, left.written + sign + right.written, left.working + sign + right.working, left.throws + right.throws
    )
