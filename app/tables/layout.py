"""Finding the rows, and their numbers if they have any, in what was typed, pasted or saved by a spreadsheet."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.core import Invalid, spreadsheet
from rules.core.text import is_blank

NUMBERS = r"(\d{1,4})(?:\s*[-~～〜–—]\s*(\d{1,4}))?"
NUMBERS_CELL = re.compile(rf"{NUMBERS}(?:[.,]0+|[.):])?")
MARKED_LINE = re.compile(rf"[(\[]?{NUMBERS}\s*(?:[:：)\]]|\.(?!\d))(?![,;])\s*(.*)")
SPACED_LINE = re.compile(rf"{NUMBERS} +(.+)")
CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
THOUSANDS = re.compile(r"\d{1,3},0\d\d")
# What spreadsheets make of 1-2.
DATE = re.compile(
    r"\d+[월月] ?\d+[일日]|\d+[-. ]+[a-z]{3}\.?|[a-z]{3}-\d+|\d+[-/.] ?\d+[-/.] ?\d+\.?|\d+/\d+", re.IGNORECASE
)
DICE = re.compile(r"(?<![a-z0-9])([1-9]\d?)?d([1-9]\d{0,3})(?![a-z0-9])", re.IGNORECASE)
NUMBER_HEADINGS = frozenset({"#", "no", "no.", "number", "roll", "dice", "roc", "번호", "눈", "주사위", "다이스"})
# How people set a title apart: `# Weather`, `■ 날씨`, `【날씨】`, `Weather:`, `== Weather ==`.
MARKED_TITLE = re.compile(r"#+ .+|[■□◆◇●◎▼▶★].+|[\[【<〈《].+[\]】>〉》]|.+[:：]|(?:==|--|\*\*).+(?:==|--|\*\*)")
TABLE_WORD = re.compile(r"[표表]|table|chart|roc|[\W_]", re.IGNORECASE)
JOINT = " · "
MOST_TITLE_LINES = 3
# Fewer lines of prose may well have the same number of commas.
FEWEST_SPACED_ROWS = 4
SENTENCE_ENDS = (".", "!", "?", "…", "。", '"', "”")
TEXT_HEADINGS = frozenset({"result", "text", "결과", "내용"})


class Found(NamedTuple):
    # The line, or the spreadsheet's row, that it was on.
    line: int
    text: str
    numbers: tuple[int, int] | None = None


class Layout(NamedTuple):
    rows: list[Found]
    # Titles and headings.
    above: list[str]


def lay_out(text: str, title: str) -> Layout:
    text = CODE_FENCE.sub("", text)
    lines = [Found(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if not is_blank(line)]
    try:
        cells, unreadable = spreadsheet.read_rows(text), None
    except Invalid as error:
        # Typed speech such as `"Run!" she says` is no spreadsheet, and no mistake either.
        cells, unreadable = [], error
    if sum(bool(THOUSANDS.match(line.text)) for line in lines) * 2 > len(lines):
        cells = []
    was_saved = any(line.text.startswith(('"', "'")) for line in lines) or all(line.text[-1] in ",;" for line in lines)
    if was_saved and cells and all(len(row.cells) == 1 for row in cells):
        lines = _joined(cells)
    if layout := _numbered([_split(line, MARKED_LINE) for line in lines]):
        return layout
    if unreadable and any(re.match(rf'"?{NUMBERS}"?[\t,;]"', line.text) for line in lines):
        raise unreadable
    if layout := _numbered(_by_column(cells)):
        return layout
    if (spaced := [_split(line, SPACED_LINE) for line in lines]) and _counts_up(spaced):
        return _numbered(spaced) or Layout(lines, [])
    above, body = cells[: _over_columns(cells)], cells[_over_columns(cells) :]
    if above and _are_columns(body, "\n".join(text.split("\n")[body[0].number - 1 :])):
        rows, headings = _unnumbered(_joined(body), title)
        return Layout(rows, [row.text for row in _joined(above)] + headings)
    return _unnumbered(_joined(cells) if _are_columns(cells, text) else lines, title)


def _joined(rows: Sequence[spreadsheet.Row]) -> list[Found]:
    return [Found(row.number, _text_of(row.cells)) for row in rows]


def _text_of(cells: Sequence[str]) -> str:
    return JOINT.join(" ".join(cell.split()) for cell in cells if cell)


def _numbers_in(match: re.Match[str]) -> tuple[int, int]:
    return int(match[1]), int(match[2] or match[1])


def _split(line: Found, pattern: re.Pattern[str]) -> Found:
    return Found(line.line, match[3], _numbers_in(match)) if (match := pattern.fullmatch(line.text)) else line


def _by_column(rows: Sequence[spreadsheet.Row]) -> list[Found]:
    """The numbers are in the column that is headed as theirs, or else in the first that holds any."""
    is_headed = any(row.cells[0].casefold() in NUMBER_HEADINGS for row in rows[:1])
    if sum(len(row.cells) > 1 for row in rows) * 2 < len(rows) and not is_headed:
        return []
    headings = (row.cells for row in rows[:5] if len(row.cells) > 1)
    headed = (place for cells in headings for place, cell in enumerate(cells) if _heads_numbers(cell))
    first_used = (next(place for place, cell in enumerate(row.cells) if cell) for row in rows[-1:])
    first = next(first_used, 0)
    column = next((place for place in headed if any(_numbers_at(row, place) for row in rows)), first)
    found = []
    for row in rows:
        if match := _numbers_at(row, column):
            found.append(Found(row.number, _text_of(row.cells[:column] + row.cells[column + 1 :]), _numbers_in(match)))
        elif len(row.cells) > column + 1 and DATE.fullmatch(row.cells[column]):
            raise Invalid("table.number_became_a_date", row=row.number, cell=row.cells[column])
        else:
            found.append(Found(row.number, _text_of(row.cells)))
    return found


def _numbers_at(row: spreadsheet.Row, column: int) -> re.Match[str] | None:
    return NUMBERS_CELL.fullmatch(row.cells[column]) if column < len(row.cells) else None


def _heads_numbers(cell: str) -> bool:
    return cell.casefold() in NUMBER_HEADINGS or bool(DICE.fullmatch(cell))


def _numbered(rows: list[Found]) -> Layout | None:
    """If most of the rows from the first number on have one, then all of them must."""
    start = next((place for place, row in enumerate(rows) if row.numbers), len(rows))
    above = [row.text for row in rows[:start]]
    headings = set(above)
    body = [row for row in rows[start:] if row.numbers or row.text not in headings]
    numbered = sum(row.numbers is not None for row in body)
    if numbered * 2 <= len(body) or (numbered < 2 and len(above) > numbered) or len(above) > numbered + 3:
        return None
    if stray := next((row for row in body if row.numbers is None), None):
        raise Invalid("table.row_unnumbered", row=stray.line, text=stray.text[:40])
    return Layout(body, above)


def _counts_up(rows: Sequence[Found]) -> bool:
    """A space alone sets a number apart only in 1, 2, 3…, since a row may well begin `3 wolves`."""
    numbers = [row.numbers for row in rows if row.numbers]
    steps = pairwise(numbers)
    return len(numbers) > 1 and numbers[0][0] <= 2 and all(later[0] == earlier[1] + 1 for earlier, later in steps)


def _are_columns(rows: Sequence[spreadsheet.Row], text: str) -> bool:
    """A comma in prose has a space after it, and is seldom on every line."""
    unquoted = spreadsheet.QUOTED_CELL.sub("", text)
    if "\t" in unquoted:
        return bool(rows)
    # A row whose last cells are empty has fewer cells, but as many commas.
    commas = {len(re.findall("[,;]", line)) for line in unquoted.split("\n") if line.strip()}
    regular = len({len(row.cells) for row in rows}) == 1 or (bool(rows) and len(commas) == 1)
    if not regular or re.search(r"\d,\d{3}", unquoted):
        return False
    return not re.search(r"[,;] ", unquoted) or _are_spaced_columns(rows, text)


def _are_spaced_columns(rows: Sequence[spreadsheet.Row], text: str) -> bool:
    """Cells typed with a space after each comma look like prose, so it takes one more sign."""
    headed = TEXT_HEADINGS & {cell.casefold() for cell in rows[0].cells}
    quoted = any("," in cell or ";" in cell for row in rows for cell in row.cells) and '"' in text
    sentences = any(row.cells[-1].endswith(SENTENCE_ENDS) for row in rows)
    return bool(headed) or quoted or (len(rows) >= FEWEST_SPACED_ROWS and not sentences)


def _over_columns(rows: Sequence[spreadsheet.Row]) -> int:
    """How many rows of one cell stand above rows that all have several."""
    single = [place for place, row in enumerate(rows) if len(row.cells) == 1]
    are_on_top = single == list(range(len(single)))
    return len(single) if are_on_top and len(single) <= min(MOST_TITLE_LINES, len(rows) - 2) else 0


def _unnumbered(rows: list[Found], title: str) -> Layout:
    """With no numbers, a heading is told from a row only by what it says and how it is set apart."""
    texts = [row.text.casefold() for row in rows]
    headed = (place for place, text in enumerate(texts[:4], 1) if TEXT_HEADINGS & set(re.split(f"{JOINT}|[,;]", text)))
    start = max(headed, default=0) or _title_lines(rows, title)
    # Dice stand above the rows, unless the rows are dice too.
    if [place for place, text in enumerate(texts) if DICE.fullmatch(text)] == [start]:
        start += 1
    return Layout(rows[start:], [row.text for row in rows[:start]])


def _title_lines(rows: list[Found], title: str) -> int:
    """How many lines at the top are a title. They must be unlike all the rows below, of which there are several."""
    gaps = [place for place, (row, after) in enumerate(pairwise(rows), 1) if after.line > row.line + 1]
    all_in_columns = all(JOINT in row.text for row in rows)
    if len(gaps) == 1 and gaps[0] <= MOST_TITLE_LINES and len(rows) >= 3 * gaps[0] and not all_in_columns:
        return gaps[0]
    if len(rows) > 2 and (_names(rows[0].text, title) or _alone_matches(MARKED_TITLE, rows)):
        return 1
    return 0


def _names(line: str, title: str) -> bool:
    """`날씨표 (1D6)` names the table 날씨."""
    one, other = (TABLE_WORD.sub("", DICE.sub("", text)).casefold() for text in (line, title))
    return line == title or one == other != ""


def _alone_matches(pattern: re.Pattern[str], rows: list[Found]) -> bool:
    return [row for row in rows if pattern.fullmatch(row.text)] == rows[:1]
