import pytest

from tests.games.gag.player import comedian
from tests.support.media import upload


@pytest.fixture
def speaker(open_room):
    _, minji = open_room("gag", "민지")
    hogu = comedian(minji, "호구")
    minji.do("portrait.set", character=hogu, expression="Smile", upload=upload(minji, "portrait"))
    return minji, hogu


@pytest.mark.parametrize(
    ("typed", "chosen", "text", "expression"),
    [
        ("안녕", "", "안녕", ""),
        ("안녕", "smile", "안녕", "Smile"),
        ("안녕 @smile", "", "안녕", "Smile"),
        ("안녕 @도윤", "", "안녕 @도윤", ""),
        ("me@smile", "", "me@smile", ""),
        ("@smile", "", "@smile", ""),
    ],
)
def test_a_line_keeps_its_expression(speaker, typed, chosen, text, expression):
    minji, hogu = speaker
    (said,) = minji.do("chat.say", text=typed, character=hogu, expression=chosen)["events"]
    assert (said["text"], said["expression"]) == (text, expression)


def test_an_expression_must_be_the_speakers_own(speaker):
    minji, hogu = speaker
    assert minji.refused("chat.say", text="안녕", character=hogu, expression="울음") == "portrait.unknown"
    assert minji.refused("chat.say", text="안녕", expression="Smile") == "portrait.unknown"
