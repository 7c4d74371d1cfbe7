"""`choice[가,나,다]`, whose options are the typist's own words and are never folded."""

import re
from typing import NamedTuple

from rules.core import Chance, Invalid
from rules.dice.notation import NotDice
from rules.dice.roll import Result

MOST_OPTIONS = 100

OPENING = re.compile(r"CHOICE([0-9]{0,9})([\[( ])")
CLOSING = {"[": "]", "(": ")", " ": "\n"}
RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})|([a-z])-([a-z])|([A-Z])-([A-Z])")


class Choice(NamedTuple):
    options: tuple[str, ...]
    takes: int
    bracket: str

    def roll(self, chance: Chance) -> Result:
        left = list(self.options)
        chosen = [left.pop(chance.die(len(left)) - 1) for _ in range(self.takes)]
        spaced = self.bracket == " "
        options = " ".join(self.options) if spaced else ",".join(self.options) + CLOSING[self.bracket]
        return Result(
            notation=f"(choice{self.takes if self.takes > 1 else ''}{self.bracket}{options})",
            kind="choice",
            answer=(" " if spaced else ", ").join(chosen),
        )


def read(text: str, folded: str, opening: re.Match[str]) -> tuple[Choice, int]:
    """The choice, and where it ends."""
    takes, bracket, start = int(opening[1] or 1), opening[2], opening.end()
    if bracket == " ":
        end = (folded + "\n").index("\n", start)
        options = text[start:end].split()
    else:
        if not (end := folded.find(CLOSING[bracket], start) + 1):
            raise NotDice(len(text))
        if folded[end : end + 1].strip():
            raise NotDice(end)
        options = [" ".join(option.split()) for option in re.split("[,，]", text[start : end - 1]) if option.strip()]
    if len(options) == 1:
        options = _spread(options[0])
    if len(options) < 2:
        raise NotDice(start) if bracket == " " else Invalid("dice.too_few_options")
    if len(options) > MOST_OPTIONS:
        raise Invalid("dice.too_many_options", most=MOST_OPTIONS)
    if not 1 <= takes <= len(options):
        raise Invalid("dice.cannot_choose_so_many", takes=takes, options=len(options))
    return Choice(tuple(options), takes, bracket), end


def _spread(option: str) -> list[str]:
    """`A-F` and `3-10` stand for everything between."""
    if not (found := RANGE.fullmatch(option)):
        return [option]
    first, last = filter(None, found.groups())
    if first.isdigit():
        return [str(number) for number in range(int(first), int(last) + 1)[: MOST_OPTIONS + 1]]
    return [chr(code) for code in range(ord(first), ord(last) + 1)]
