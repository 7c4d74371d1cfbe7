"""The particle that follows a word depends on how the word ends: 찰스가, 서윤이, 칼로."""

import re

FIRST_SYLLABLE, LAST_SYLLABLE, FINALS, RIEUL = ord("가"), ord("힣"), 28, 8
# Digits and letters as they are read aloud.
DIGITS = "영일이삼사오육칠팔구"
LETTERS = dict(zip("LMNR", "엘엠엔알", strict=True))
ENGLISH_ENDINGS = {"l": "을", "le": "을", "m": "음", "n": "은", "ng": "응", "ck": "윽", "b": "읍", "p": "읍"}
_LAST_WORD = re.compile(r"([^\W_]+)[\W_]*$")


def particle(word: str, choices: str) -> str:
    """`choices` has the form for after a consonant first: `이/가`, `을/를`, `으로/로`."""
    after_consonant, after_vowel = choices.split("/")
    if (sound := _last_sound(word)) is None:
        return f"{after_consonant}({after_vowel})"
    final = (ord(sound) - FIRST_SYLLABLE) % FINALS
    return after_vowel if not final or (final == RIEUL and after_consonant.startswith("으")) else after_consonant


def _last_sound(text: str) -> str | None:
    if (found := _LAST_WORD.search(text[-40:])) is None:
        # A name such as ??? is read 물음표.
        return "표" if text.rstrip().endswith(("?", "？")) else None
    word, last = found[1], found[1][-1]
    if FIRST_SYLLABLE <= ord(last) <= LAST_SYLLABLE:
        return last
    if "ㄱ" <= last <= "ㅎ":
        return "을" if last == "ㄹ" else "은"
    if "ぁ" <= last <= "ー":
        return "은" if last in "んン" else "아"
    if not last.isascii():
        return None
    if last.isdigit():
        return DIGITS[int(last)]
    if last.isupper():
        return LETTERS.get(last, "이")
    return ENGLISH_ENDINGS.get(word[-2:]) or ENGLISH_ENDINGS.get(last, "으")
