import pytest

from app.render.korean import particle


@pytest.mark.parametrize(
    ("word", "choices", "expected"),
    [
        ("찰스", "이/가", "가"),
        ("서윤", "이/가", "이"),
        ("칼", "으로/로", "로"),
        ("칼", "을/를", "을"),
        ("검", "으로/로", "으로"),
        ("도끼(大)!", "은/는", "은(는)"),
        ("“호구”", "은/는", "는"),
        ("3", "이/가", "이"),
        ("2", "을/를", "를"),
        ("7", "으로/로", "로"),
        ("10", "으로/로", "으로"),
        ("HP", "이/가", "가"),
        ("GM", "이/가", "이"),
        ("Tom", "이/가", "이"),
        ("Alice", "이/가", "가"),
        ("ケン", "이/가", "이"),
        ("???", "을/를", "를"),
        ("🐱", "이/가", "이(가)"),
    ],
)
def test_the_particle_suits_the_word(word, choices, expected):
    assert particle(word, choices) == expected
