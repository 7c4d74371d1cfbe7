import json
import unicodedata

import pytest

from tests.games.free.player import investigator
from tests.support.client import frames_until


def said(seat, text, **fields):
    return seat.do("chat.say", text=text, **fields)["events"][0]


def test_a_line_keeps_the_name_and_colour_it_was_said_in(room):
    _, minji, doyun = room
    haewon = investigator(minji)
    usual = said(minji, "하나", character=haewon)["colour"]
    minji.do("chat.set_colour", character=haewon, colour="#AA00FF")
    minji.do("character.rename", character=haewon, name="해미")
    said(minji, "둘", character=haewon)
    lines = [(line["character"]["name"], line["colour"]) for line in doyun.events("chat.said")]
    assert lines == [("해원", usual), ("해미", "#aa00ff")]
    assert minji.refused("chat.set_colour", character=haewon, colour="red;top:0").startswith("invalid.")


def test_only_the_gm_narrates_or_speaks_for_others(room):
    gm, minji, doyun = room
    haewon = investigator(minji)
    assert said(gm, "밤이다.", narration=True)["narration"]
    assert said(gm, "어서 오슈.", alias="뱃사공")["alias"] == "뱃사공"
    assert said(gm, "으윽.", character=haewon)["speaker"] == "마스터"
    assert minji.refused("chat.say", text="낮이다.", narration=True) == "role.gm_only"
    assert minji.refused("chat.say", text="공짜요.", alias="뱃사공") == "role.gm_only"
    assert doyun.refused("chat.say", text="내 탓이야.", character=haewon) == "character.not_yours"
    assert gm.refused("chat.say", text="누구?", character=haewon, narration=True) == "chat.one_voice"


def test_a_palette_is_for_those_who_control_the_character(room):
    gm, minji, doyun = room
    haewon = investigator(minji)
    minji.do("chat.set_palette", character=haewon, palette="//숨긴패=3\n1d1+{숨긴패}")
    assert said(minji, "1d1+{숨긴패}+{근력}", character=haewon)["roll"]["value"] == 64
    assert "숨긴패" in gm.view()["voices"][0]["palette"]
    assert "숨긴패" not in doyun.everything_visible()
    assert doyun.request("GET", f"{doyun.page}/panels/palette?character={haewon}").status_code == 404
    assert doyun.refused("chat.set_palette", character=haewon, palette="") == "character.not_yours"


def test_undo_takes_back_an_edit_and_leaves_the_palette_written_since(room):
    gm, minji, _ = room
    haewon = investigator(minji)
    edit = minji.do("chat.say", text=":HP-1d6", character=haewon, dice=[4])
    assert [event["type"] for event in edit["events"]] == ["chat.said", "character.number_set"]
    assert minji.sheet(haewon)["status"][0]["value"] == 5
    minji.do("chat.set_palette", character=haewon, palette="1d100")
    gm.do("room.undo", seq=edit["seq"])
    assert minji.sheet(haewon)["status"][0]["value"] == 9
    assert minji.view()["voices"][0]["palette"] == "1d100"


def test_a_line_with_one_bad_edit_changes_nothing(room):
    haewon = investigator(minji := room.seats[1])
    assert minji.refused("chat.say", text=":HP-1 :MP-1", character=haewon) == "character.no_such_number"


def test_a_secret_roll_is_the_rollers_and_the_gms_until_it_is_revealed(room):
    gm, minji, doyun = room
    line = said(minji, "S1d1000 엿듣기", dice=[777])["seq"]
    assert "엿듣기" in gm.everything_visible()
    assert "엿듣기" not in doyun.everything_visible()
    assert doyun.events()[-1]["type"] == "chat.rolled_secretly"
    assert doyun.refused("chat.reveal", line=line) == "chat.no_such_line"
    gm.do("chat.reveal", line=line)
    (shown,) = doyun.events("chat.said")
    assert (shown["roll"]["value"], shown["by"], shown["by_hand"], shown["reveals"]) == (777, minji.id, True, line)
    assert (
        minji.refused("chat.reveal", line=line) == minji.refused("chat.reveal", line=shown["seq"]) == "chat.not_secret"
    )


def test_an_edited_line_is_marked_and_is_not_rolled(room):
    gm, minji, doyun = room
    line = said(minji, "오타")["seq"]
    assert gm.refused("chat.edit", line=line, text="남의 말") == "chat.not_your_line"
    minji.do("chat.edit", line=line, text="2d6")
    (seen,) = doyun.events("chat.said")
    assert (seen["text"], seen["edited"], seen["roll"]) == ("2d6", True, None)


@pytest.mark.parametrize("text", ["2d6", ":HP-1"])
def test_a_result_cannot_be_edited(room, text):
    line = said(room.gm, text, character=investigator(room.gm))["seq"]
    assert room.gm.refused("chat.edit", line=line, text="12") == "chat.result_is_final"


def test_a_deleted_roll_leaves_a_mark_and_nothing_else(room):
    gm, minji, doyun = room
    line = said(minji, "1d100 망한판정")["seq"]
    assert doyun.refused("chat.delete", line=line) == "chat.not_your_line"
    minji.do("chat.delete", line=line)
    assert "삭제된 주사위 굴림" in doyun.get(doyun.page).text
    assert "망한판정" not in gm.everything_visible()
    assert gm.refused("chat.delete", line=line) == "chat.line_deleted"
    assert gm.refused("chat.delete", line=1) == "chat.no_such_line"


def test_the_gm_learns_nothing_of_a_whisper_from_its_typing_or_its_amendments(room):
    gm, minji, doyun = room
    socket = f"{gm.page}/socket"
    with gm.stream(path=socket) as gms, doyun.stream(path=socket) as doyuns:
        gms.recv(), doyuns.recv()
        minji.request("POST", f"{minji.page}/signals", data={"type": "chat.typing", "to[]": doyun.id})
        line = said(minji, "귀엣말", to=[doyun.id])["seq"]
        minji.do("chat.edit", line=line, text="귀엣말 고침")
        said(minji, "끝났다")
        heard, overheard = (json.dumps(frames_until(s, "끝났다"), ensure_ascii=False) for s in (doyuns, gms))
    assert "chat.typing" in heard
    assert "귀엣말 고침" in heard
    assert "chat.typing" not in overheard
    assert "귀엣말" not in overheard
    assert gm.events("chat.amended") == []
    assert gm.refused("chat.delete", line=line) == "chat.no_such_line"


def found(seat, text, **fields):
    return [line["event"].get("text") for line in seat.ask("chat.search", text=text, **fields)["lines"]]


def test_search_finds_any_part_of_what_its_reader_may_see(room):
    gm, minji, doyun = room
    lines = ["단서를 찾았다", '100% "확실"_해\\', "ÉCLAIR Knife", "a/b"]
    for text in lines:
        said(minji, text, tab="info")
    said(minji, "단서는 가짜", to=[gm.id])
    assert found(gm, unicodedata.normalize("NFD", "단서")) == ["단서는 가짜", "단서를 찾았다"]
    for sought, line in [("단서", 0), ("%", 1), ('"_', 1), ("\\", 1), ("éclair k", 2), ("/", 3)]:
        assert found(doyun, sought) == [lines[line]]
    assert found(doyun, "chat.said") == found(doyun, "speaker") == found(doyun, "") == []
    around = doyun.ask("chat.around", line=doyun.events("chat.said")[1]["seq"])["lines"]
    assert [line["event"]["text"] for line in around] == lines


def test_search_goes_back_page_by_page(room):
    for n in range(35):
        said(room.gm, f"단서 {n}")
    more = room.gm.ask("chat.search", text="단서")["more"]
    assert found(room.gm, "단서") + found(room.gm, "단서", before=more) == [f"단서 {n}" for n in reversed(range(35))]
