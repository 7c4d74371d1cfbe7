import csv
import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Invalid
from rules.core.spreadsheet import read_records, read_rows, write_rows

COLUMNS = {"roll": ["눈"], "result": ["결과"]}


def refusal(text):
    with pytest.raises(Invalid) as caught:
        read_records(text, COLUMNS)
    return caught.value.code, caught.value.details


@pytest.mark.parametrize(
    "text",
    [
        'roll,result\n1,"비, 바람"\n2,안개',
        '\ufeffroll,result\r\n1,"비, 바람"\r\n2,안개\r\n',
        "roll\tresult\r1\t비, 바람\r2\t안개\r",
        "Roll;Result\n1;비, 바람\n2;안개\n",
        "sep=;\r\nroll;result\r\n1;비, 바람\r\n2;안개\r\n",
        '날씨 표,,\n,,\n눈,결과,\n\n1, "비, 바람",\n,,\n눈,결과,\n2,안개 ,\n',
        "result\tnote\troll\n비, 바람\t\t1\n안개\t새벽에만\t2\n",
        unicodedata.normalize("NFD", '눈,결과\n1,"비, 바람"\n2,안개'),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    cells = [record.cells for record in read_records(text, COLUMNS)]
    assert cells == [{"roll": "1", "result": "비, 바람"}, {"roll": "2", "result": "안개"}]


def test_rows_keep_the_numbers_that_the_spreadsheet_shows():
    rows = read_rows('제목\n\na,"두\n줄"\n,\nb,"""따옴표"""\n')
    assert rows == [(1, ("제목",)), (3, ("a", "두\n줄")), (5, ("b", '"따옴표"'))]


def test_a_quote_left_open_is_refused_by_its_row():
    assert refusal('roll,result\n1,비\n2,"안개\n3,눈\n') == ("spreadsheet.broken_quotes", {"row": 3})


def test_a_comma_that_splits_a_cell_is_refused_by_its_row():
    assert refusal("roll,result\n1,비, 바람\n2,안개") == ("spreadsheet.too_many_cells", {"row": 2})


def test_a_missing_or_repeated_column_is_named():
    assert refusal("roll,weather\n1,비") == ("spreadsheet.missing_column", {"column": "result"})
    assert refusal("") == ("spreadsheet.missing_column", {"column": "roll"})
    assert refusal("roll,result,결과\n1,비,눈") == ("spreadsheet.repeated_column", {"column": "result"})


@pytest.mark.parametrize("text", ["=1+1", "+82", "-웃음-", "@이름", " \t=A1", "＝1", "3/2", "007", "1e5", "TRUE"])
def test_text_that_a_spreadsheet_would_run_or_convert_is_written_as_text(text):
    assert next(csv.reader(io.StringIO(write_rows([[-1, text]])))) == ["\ufeff-1", f"'{text.strip()}"]


cells = st.text("가a1'\"=-,;\t\n /", min_size=1, max_size=6).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(cells, cells), max_size=4))
def test_what_is_written_reads_back_the_same(rows):
    rows = [("roll", "result"), *rows]
    assert [row.cells for row in read_rows(write_rows(rows))] == rows


def test_signs_inside_a_quoted_cell_are_not_taken_for_the_separator():
    assert read_rows('a,b\n1,"x;y\nx;y\nx;y\nx;y"')[1].cells == ("1", "x;y\nx;y\nx;y\nx;y")
