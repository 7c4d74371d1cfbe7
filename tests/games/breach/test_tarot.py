import csv
import io

import pytest

from rules.breach.cards import DECK
from rules.breach.chart_file import read_chart
from rules.breach.our_chart import our_chart
from rules.breach.skills import MENTAL, PHYSICAL, STARTER_SKILLS
from rules.core import Invalid

SPREAD = ["10H", "RJ", "2S", "KD", "BJ"]


def read(story):
    story.player.do("breach.begin_tarot", name="나그네")
    for card in SPREAD:
        story.player.do("breach.turn_card", cards=[card])
    return story.player.prompt("breach.place")


def placed(dealt):
    return {
        "aspects": dict(zip(PHYSICAL + MENTAL, dealt.physical + dealt.mental, strict=True)),
        "skills": list(STARTER_SKILLS)[: len(dealt.ranks)],
        "twist": list("HSCD"),
    }


def test_our_chart_is_whole_and_balanced():
    rows = our_chart().rows
    assert tuple(row.card for row in rows) == DECK
    for row in rows:
        off = {"RJ": 1, "BJ": -1}.get(row.card, 0)
        assert [sum(numbers) - off for numbers in row.numbers] == [0, 9, 0, 9]
    assert {row.skill for row in rows} == set(STARTER_SKILLS)


def test_the_table_watches_each_card_turn_and_none_comes_twice(story):
    story.player.do("breach.begin_tarot", name="나그네")
    story.player.do("breach.turn_card", cards=["10H"])
    assert story.player.refused("breach.turn_card", cards=["10H"]) == "cards.not_in_pile"
    assert story.player.refused("breach.begin_tarot", name="다시") == "breach.already_reading"
    (reading,) = story.other.spotlight.table.readings
    assert ([(omen.position, omen.card) for omen in reading.omens], reading.destiny) == ([("centre", "10H")], ())


def test_five_cards_make_a_character_whose_destiny_is_read_in_reverse(story):
    dealt = read(story)
    assert (dealt.physical, dealt.station_skill, sum(dealt.ranks)) == ((3, 1, -1, -2), "pistol", 17)
    added = story.player.do("breach.place", **placed(dealt), pursuit="snoop")[0]
    sheet = story.gm.sheet(added.character.id)
    assert (sheet.aspects["might"], sheet.station.code, sheet.pursuit.id) == (3, "breach.station.10H", "snoop")
    assert (sum(sheet.skills.values()), sheet.skills["pistol"]) == (18, dealt.ranks[4] + 1)
    assert [line.card for line in sheet.destiny] == SPREAD[::-1]
    story.gm.do("breach.mark_destiny", character=sheet.id, line=2, outcome="overcome")
    assert [line.outcome for line in story.gm.sheet(sheet.id).destiny][:3] == ["open", "overcome", "open"]
    assert (
        story.gm.refused("breach.mark_destiny", character=sheet.id, line=6, outcome="met") == "breach.no_such_destiny"
    )


def test_only_the_numbers_dealt_can_be_placed(story):
    dealt = read(story)
    fields = placed(dealt)
    for change, code in [
        ({"aspects": fields["aspects"] | {"grace": 3}}, "breach.place_each_number"),
        ({"skills": ["pistol"]}, "breach.place_each_rank"),
        ({"skills": ["권총", "pistol", *map(str, range(len(dealt.ranks) - 2))]}, "breach.skill_listed_twice"),
    ]:
        assert story.player.refused("breach.place", **fields | change) == code


@pytest.fixture
def exported(story):
    def word(code):
        return code.removeprefix("breach.field.") if "field" in code else f"{code}, 풀이"

    return story.gm.ask("breach.chart").as_csv(word)


def rewritten(text, change=lambda rows: rows, delimiter=","):
    rows, written = list(csv.reader(io.StringIO(text.lstrip("\ufeff")))), io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows(change(rows))
    return written.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_exported_chart_loads_with_its_own_text_until_it_is_unloaded(story, exported, delimiter):
    text = rewritten(exported, lambda rows: [["우리 차트"], [], rows[0], *reversed(rows[1:])], delimiter)
    story.gm.do("breach.load_chart", name="우리 차트", text=text)
    assert [row.numbers for row in story.table.state.table.chart.rows] == [row.numbers for row in our_chart().rows]
    read(story)
    assert story.gm.spotlight.table.readings[0].omens[0].station.text == "breach.station.10H, 풀이"
    story.gm.do("breach.unload_chart")
    assert story.gm.ask("breach.chart").chart == our_chart()


def with_cell(text, column, value):
    """In the row of 3H, which the spreadsheet numbers 4."""

    def change(rows):
        rows[3][rows[0].index(column)] = value
        return rows

    return rewritten(text, change)


@pytest.mark.parametrize(
    ("column", "value", "code"),
    [
        ("card", "3X", "breach.chart_bad_card"),
        ("card", "2H", "breach.chart_repeats_card"),
        ("left", "1 0 -1", "breach.chart_bad_aspects"),
        ("right", "6 0 0 -6", "breach.chart_bad_aspects"),
        ("top", "2002-03-03", "breach.chart_bad_ranks"),
        ("top", "03/03/02", "breach.chart_bad_ranks"),
        ("bottom", "", "breach.chart_bad_ranks"),
        ("station", "", "breach.chart_bad_text"),
        ("destiny_top", "가\x00", "breach.chart_bad_text"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(exported, column, value, code):
    with pytest.raises(Invalid) as caught:
        read_chart("차트", with_cell(exported, column, value))
    assert (caught.value.code, caught.value.details["row"]) == (code, 4)


def test_a_chart_names_the_cards_that_it_lacks(exported):
    with pytest.raises(Invalid) as caught:
        read_chart("차트", rewritten(exported, lambda rows: rows[:-2]))
    assert caught.value.details == {"cards": "RJ, BJ"}


def test_cells_are_read_as_people_type_them(exported):
    for column, value in [("card", "♡3"), ("left", "＋２／−1, 0 / -1"), ("skill", "회피")]:
        exported = with_cell(exported, column, value)
    row = read_chart("차트", exported).rows[2]
    assert (row.card, row.numbers[0], row.skill) == ("3H", (2, -1, 0, -1), "evade")


def test_derived_numbers_are_shown_while_some_ranks_are_still_blank(story):
    story.player.do("breach.begin_tarot", name="나그네")
    # A miner's child has a rank of toughness, and an ace gives the ranks 2 2 2 1 1 1.
    for card in ("2H", "3H", "AH", "4H", "5H"):
        story.player.do("breach.turn_card", cards=[card])
    (prompt,) = story.player.spotlight.prompts
    last = f"at{len(prompt.ranks) - 1}"
    derived = story.player.ask("breach.derived", step=prompt.step, aspects={"speed": -1}, skills={last: "회피"})
    assert derived.model_dump() == {"defense": 3, "willpower": 2, "initiative": -1, "max_wounds": 5}
