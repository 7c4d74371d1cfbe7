"""A GM's own chart, in from a spreadsheet and out again."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rules.breach.cards import DECK
from rules.breach.chart import POSITIONS, Chart, ChartRow
from rules.breach.our_chart import our_chart
from rules.breach.sheet import Words
from rules.breach.skills import MOST_ASPECT, MOST_RANK, STARTER_SKILLS, skill_named
from rules.breach.state import Play, Situation
from rules.core import EVERYONE, GMS_ONLY, Event, GmCommand, Invalid, Model, Name, Question, Refusal
from rules.core.spreadsheet import Record, read_records, write_rows
from rules.core.text import clean

COLUMNS = {
    "card": ["카드"],
    "station": ["출신"],
    "skill": ["스킬"],
    "left": ["왼쪽"],
    "top": ["위"],
    "right": ["오른쪽"],
    "bottom": ["아래"],
    "destiny_centre": ["운명 가운데", "destiny center"],
    "destiny_left": ["운명 왼쪽"],
    "destiny_top": ["운명 위"],
    "destiny_right": ["운명 오른쪽"],
    "destiny_bottom": ["운명 아래"],
}
SUIT_SIGNS = str.maketrans("♥♡♠♤♣♧♦♢◆◇", "HHSSCCDDDD", " \ufe0e\ufe0f")
MOST_RANKS_IN_A_ROW = 9


def read_chart(name: str, text: str) -> Chart:
    rows: dict[str, ChartRow] = {}
    for record in read_records(text, COLUMNS):
        row = _row(record)
        if row.card in rows:
            raise Invalid("breach.chart_repeats_card", row=record.number, card=row.card)
        rows[row.card] = row
    if missing := [card for card in DECK if card not in rows]:
        raise Invalid("breach.chart_lacks_cards", cards=", ".join(missing))
    return Chart(name=name, rows=tuple(rows[card] for card in DECK))


def _row(record: Record) -> ChartRow:
    return ChartRow(
        card=_card(record),
        station=Words(text=_text(record, "station", 40)),
        skill=skill_named(_text(record, "skill", 40)),
        numbers=(_aspects(record, "left"), _ranks(record, "top"), _aspects(record, "right"), _ranks(record, "bottom")),
        destiny=tuple(Words(text=_text(record, f"destiny_{position}", 200)) for position in POSITIONS),
    )


def _card(record: Record) -> str:
    """`10H`, `10♥` or, as Korean has it, `♥10`."""
    written = unicodedata.normalize("NFKC", record.cells["card"]).translate(SUIT_SIGNS).upper()
    for card in (written, written[1:] + written[:1]):
        if card in DECK:
            return card
    raise Invalid("breach.chart_bad_card", row=record.number, value=record.cells["card"][:40])


def _text(record: Record, column: str, longest: int) -> str:
    try:
        return clean(record.cells[column], longest=longest)
    except ValueError:
        raise Invalid("breach.chart_bad_text", row=record.number, column=column, longest=longest) from None


def _numbers(cell: str) -> tuple[int, ...]:
    """None at all, if anything else is among them."""
    words = re.findall(r"[^\s,/]+", unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-"))
    return tuple(map(int, words)) if all(re.fullmatch(r"[+-]?[0-9]", word) for word in words) else ()


def _aspects(record: Record, column: str) -> tuple[int, ...]:
    numbers = _numbers(record.cells[column])
    if len(numbers) != 4 or any(abs(number) > MOST_ASPECT for number in numbers):
        raise Invalid("breach.chart_bad_aspects", row=record.number, column=column, value=record.cells[column][:40])
    return numbers


def _ranks(record: Record, column: str) -> tuple[int, ...]:
    numbers = _numbers(record.cells[column])
    if not 1 <= len(numbers) <= MOST_RANKS_IN_A_ROW or not all(1 <= number <= MOST_RANK for number in numbers):
        raise Invalid("breach.chart_bad_ranks", row=record.number, column=column, value=record.cells[column][:40])
    return numbers


def chart_in_use(now: Situation) -> Chart:
    return now.table.chart or our_chart()


class ChartChanged(Event):
    type: Literal["breach.chart_changed"] = "breach.chart_changed"
    # Empty for our own.
    name: str


class LoadChart(GmCommand):
    type: Literal["breach.load_chart"] = "breach.load_chart"
    name: Name
    text: Annotated[str, Field(max_length=100_000)]

    def resolve(self, play: Play) -> None:
        play.change_table(chart=read_chart(self.name, self.text))
        play.tell(EVERYONE, ChartChanged(name=self.name))


class UnloadChart(GmCommand):
    type: Literal["breach.unload_chart"] = "breach.unload_chart"

    def resolve(self, play: Play) -> None:
        if play.table.chart is None:
            raise Refusal("breach.no_chart_loaded")
        play.change_table(chart=None)
        play.tell(EVERYONE, ChartChanged(name=""))


class ChartSheet(Model):
    chart: Chart

    def as_csv(self, word: Callable[[str], str]) -> str:
        """`word` gives the text of one of our codes in the reader's language."""

        def text(words: Words) -> str:
            return word(words.code) if words.code else words.text

        rows = (
            [
                row.card,
                text(row.station),
                word(f"breach.field.{row.skill}") if row.skill in STARTER_SKILLS else row.skill,
                *(" ".join(map(str, numbers)) for numbers in row.numbers),
                *map(text, row.destiny),
            ]
            for row in self.chart.rows
        )
        return write_rows([list(COLUMNS), *rows])


class AskChart(Question):
    type: Literal["breach.chart"] = "breach.chart"
    by = GMS_ONLY

    def answer(self, now: Situation) -> ChartSheet:
        return ChartSheet(chart=chart_in_use(now))
