"""Any text gives a result, plain chat or a refusal."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Chance, Invalid
from rules.dice import Roll, roll_line

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=400)

numbers = st.sampled_from(["0", "1", "2", "3", "6", "10", "66", "(1-2)", "(7/2R)", "(1D4)", "9" * 20])
signs = st.sampled_from([*"+-*/", "D", "D", "B", "R", "U", "DX", "TY", "KH", "DL", ">=", "<>", "@", " + ", "ㅇ"])
debris = st.sampled_from([*"()[], \n?SCｄ＞가", "x3 ", "/r ", "choice", "MAX", "[5]"])
nearly_dice = st.lists(st.tuples(signs, numbers).map("".join) | debris, max_size=5).map("".join)
lines = st.text() | nearly_dice | st.tuples(numbers, nearly_dice).map("".join)


def outcome(text, insist):
    try:
        return roll_line(text, Chance(random.Random(0).randrange), insist=insist)
    except Invalid as refusal:
        return refusal.code


@seeded
@given(lines)
def test_any_text_is_rolled_said_or_refused(text):
    in_chat, insisted = outcome(text, insist=False), outcome(text, insist=True)
    assert insisted is not None
    assert in_chat in (None, insisted)
    if isinstance(insisted, Roll):
        assert Roll.model_validate_json(insisted.model_dump_json()) == insisted
        assert all(1 <= die.face <= die.sides for die in insisted.dice)


terms = st.recursive(
    st.integers(0, 30).map(str) | st.integers(1, 9).map("{}d1".format),
    lambda term: (
        st.tuples(term, st.sampled_from(["+", "-", "*", "--", " + ", " - ", "*-"]), term).map("".join)
        | term.map("({})".format)
    ),
    max_leaves=8,
)


@settings(seeded, max_examples=150)
@given(terms)
def test_no_part_of_a_sum_is_dropped_and_the_line_shown_means_the_same(term):
    roll = roll_line(f"1d1+{term}", Chance())
    assert roll.value == 1 + eval(f"0+{term.replace('d1', '')}")
    assert roll_line(roll.results[0].notation, Chance()).value == roll.value
