from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Chance, Context, Entered, Play, Refusal
from rules.dice import apply_changes, interpret, read_palette
from tests.games.free.player import investigator
from tests.games.juggernaut.player import hero
from tests.support.table import Table

PALETTE = """\ufeff
안녕하세요\r
### 전투
//보정=2
1d6+{공격} 단검
／／공격＝｛보정｝+{피해 보너스}
//근력=1
＃＃＃ 빈 칸
###회복
:HP+1d3
"""


def say(text, *faces, palette=PALETTE, game="free", chance=None):
    table = Table(game, "민지")
    minji = table.sitters[1]
    (investigator if game == "free" else hero)(minji)
    chance = chance or Entered(faces)
    play = Play(
        table.game, table.state, Context(minji.seat, table.seats, table.options, datetime.now(UTC), str, chance)
    )
    speaker = play.characters[0].but(palette=palette)
    speech = interpret(text, table.game, speaker, chance)
    apply_changes(play, speaker, speech.changes)
    chance.confirm_spent()
    return speech, [(event.field, event.before, event.after) for event, _ in play.told if hasattr(event, "field")]


def refusal(text, **options):
    with pytest.raises(Refusal) as caught:
        say(text, chance=Chance(), **options)
    return caught.value.code, caught.value.details


def test_a_palette_is_its_lines_under_their_headings():
    assert read_palette(PALETTE).sections == (
        ("", ("안녕하세요",)),
        ("전투", ("1d6+{공격} 단검",)),
        ("회복", (":HP+1d3",)),
    )


def test_definitions_nest_and_may_hold_dice():
    speech, _ = say("1d6+｛공격｝ 단검", 5, 3)
    assert (speech.text, speech.roll.value) == ("1d6+2+1D4 단검", 10)


def test_the_sheet_comes_before_the_palette():
    assert say("근력 {근력}, HP {ｈｐ}/{ hp max }")[0].text == "근력 60, HP 9/12"


@pytest.mark.parametrize("text", ["{웃음} 그렇군요", "{}", "1d1 {없는 이름}"])
def test_braces_that_name_nothing_are_punctuation(text):
    assert say(text, chance=Chance())[0].text == text


@pytest.mark.parametrize(
    "text", ["2d6+{민첩}", "{민첩}d6 회피", "/r 1d100 <= {민첩}", ":HP-{민첩}", "2d6+{근력}+{민첩}"]
)
def test_a_command_with_an_unknown_name_is_refused_by_that_name(text):
    assert refusal(text) == ("palette.unknown_name", {"name": "민첩"})


def test_a_cycle_is_refused_by_name():
    assert refusal("{가}", palette="//가={나}\n//나={다}\n//다=1+{나}") == ("palette.cycle", {"names": "나 → 다 → 나"})


def chain(depth, times=1, last="끝"):
    return "\n".join(f"//v{n}=" + f"{{v{n + 1}}}" * times for n in range(1, depth)) + f"\n//v{depth}={last}"


def test_definitions_nest_ten_deep_and_no_deeper():
    assert say("{v1}", palette=chain(10))[0].text == "끝"
    assert refusal("{v5}{v1}", palette=chain(11)) == ("palette.too_deep", {"name": "v1", "most": 10})


def test_definitions_that_multiply_end_at_once():
    assert refusal("{v1}", palette=chain(10, times=50))[0] == "palette.too_long"
    assert say("빈{v1}칸", palette=chain(10, times=50, last=""))[0].text == "빈칸"


@pytest.mark.parametrize(
    ("text", "faces", "changes"),
    [
        (":HP-3", [], [("HP", 9, 6)]),
        ("：ｈｐ＝１０", [], [("HP", 9, 10)]),
        (":HP = -2", [], [("HP", 9, -2)]),
        (":HP -= 3 + 1 함정", [], [("HP", 9, 7)]),
        (":HP-(3+1)", [], [("HP", 9, 5)]),
        (":이성-1ㅇ10", [7], [("이성", 55, 48)]),
        (":HP={HP MAX}", [], [("HP", 9, 12)]),
        (":HP MAX+{보정}", [], [("HP MAX", 12, 14)]),
        (":이니=2d6", [3, 4], [("initiative", 0, 7)]),
        (":HP-1 :HP-1d4\n:근력+5", [2], [("HP", 9, 8), ("HP", 8, 6), ("근력", 60, 65)]),
    ],
)
def test_an_edit_changes_the_speakers_sheet(text, faces, changes):
    speech, logged = say(text, *faces)
    assert logged == changes
    assert [die.face for die in (speech.roll.dice if speech.roll else ())] == faces


@pytest.mark.parametrize(
    "text", [":)", ":-)", ":-3", ":D", ":thumbs-up:", ":HP가 없어", "HP-3", ": 3-1", ":3 오늘은 1-2장"]
)
def test_a_line_that_only_resembles_an_edit_is_chat(text):
    assert say(text) == ((text, None, ()), [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (":MP-3", "character.no_such_number"),
        (":HP-1 :MP-3", "character.no_such_number"),
        (":HP-셋", "dice.unexpected"),
        (":HP*2", "dice.unexpected"),
        (":HP-1d6>=3", "dice.unexpected"),
        (":HP-", "dice.unfinished"),
        (":HP=9999999999", "dice.number_too_large"),
        (":HP-1 " * 11, "palette.too_many_edits"),
    ],
)
def test_a_mistaken_edit_is_refused(text, code):
    assert refusal(text)[0] == code


def test_an_edit_needs_a_character():
    with pytest.raises(Refusal, match=r"palette\.no_speaker"):
        interpret(":HP-3", Table("free").game, None, Chance())


def test_in_a_game_with_bounds_a_change_stops_at_them_and_a_value_beyond_them_is_refused():
    ((field, before, after),) = say(":체력-99", game="juggernaut")[1]
    assert (field, before > 0, after) == ("hp", True, 0)
    assert refusal(":HP=99", game="juggernaut")[0] == "character.number_out_of_range"


pieces = st.sampled_from([*":：{}+-=*/ \n1", "HP", "{공격}", "{HP}", "{x}", "d6", "(", ")", "//x=", "/r ", "\u2003"])
scraps = st.lists(pieces, max_size=8).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(scraps | scraps.map(":HP{}".format) | scraps.map(":{}".format), scraps)
def test_any_line_with_any_palette_is_said_or_refused(text, palette):
    try:
        speech, logged = say(text, palette=PALETTE + palette, chance=Chance(lambda _: 0))
    except Refusal:
        return
    assert len(logged) == len(speech.changes)
