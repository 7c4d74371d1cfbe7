import unicodedata

import pytest

from tests.games.gag.troupe import sheet_fields

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "invalid.missing"),
        ("\u3164 \n", "invalid.missing"),
        ("a\x00b", "invalid.text_impossible"),
        ("\ud800", "invalid.text_impossible"),
        ("가" * 4001, "invalid.string_too_long"),
        (["목록"], "invalid.string_type"),
        ("가" * 400_000, "request.too_large"),
    ],
    ids=["empty", "invisible", "nul", "surrogate", "long", "list", "huge"],
)
def test_impossible_text_is_refused_by_its_cause(open_room, text, code):
    assert open_room("gag").gm.refused("chat.say", text=text) == code


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff\xfe", b"[" * 50_000, b'{"id":"1","type":"\\ud800"}', b'{"id":"\\u0000","type":"a"}',
     b'{"id":"1","type":"chat.say","text":"a","\\ud800":1}', b'{"id":"1","type":"room.undo","seq":1e400}'],
    ids=lambda body: repr(body[:24]),
)  # fmt: skip
def test_a_body_that_makes_no_sense_gets_a_refusal(open_room, body):
    (gm,) = open_room("gag")
    reply = gm.request("POST", f"{gm.api}/commands", {"Content-Type": "application/json"}, content=body)
    assert reply.is_client_error
    assert reply.json().keys() >= {"code", "message"}


def test_a_refusal_is_in_the_readers_language_and_names_the_field_as_the_page_does(open_room):
    (gm,) = open_room("gag")
    body = {"id": "1", "type": "gag.create", "name": "호구", **sheet_fields(), "mind": 11}
    replies = (gm.request("POST", f"{gm.api}/commands", {"Accept-Language": tag}, json=body) for tag in ("ko", "en-GB"))
    assert [reply.json()["message"] for reply in replies] == ["심은 10 이하여야 해요.", "Mind must be at most 10."]


def test_text_is_stored_composed_and_otherwise_as_typed(open_room):
    said = open_room("gag").gm.do("chat.say", text=unicodedata.normalize("NFD", "한글") + " ㅋㅋ ①")
    assert said["events"][0]["text"] == "한글 ㅋㅋ ①"


def test_users_text_stays_text_on_every_page(open_room):
    markup = '"><img src=x>{{7*7}}{name}'
    gm, player = room = open_room("gag", markup, name=markup)
    secret = {"cost": 2, "phrase": markup, "effect": "sense"}
    character = player.create("gag.create", markup, **sheet_fields() | {"style": markup, "secret": secret})
    gm.do("session.start")
    gm.do("gag.call", character=character, stat="mind", quota=1)
    player.do("gag.perform", text=markup)
    player.do("chat.say", text=markup, to=[player.id, gm.id])
    panels = (f"{gm.page}/panels/{panel}" for panel in ("seats", "settings", f"character?character={character}"))
    pages = [gm.get(path).text for path in ("/", gm.page, *panels)] + [gm.server.http.get(room.invite_url).text]
    for page in pages:
        assert "<img src=x" not in page
        assert "&lt;img src=x&gt;{{7*7}}{name}" in page
