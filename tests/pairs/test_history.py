"""What play writes on a buddy sheet."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from functools import partial

from tests.games.buddy.player import overed
from tests.pairs.playing import Pair, undo
from tests.support.client import Room
from tests.support.server import Server


def curve(sheet, course=0):
    return [(*step["rates"], step["giver"]) for step in sheet["courses"][course]["steps"]]


def kinds(sheet):
    return [moment["kind"] for moment in sheet["moments"]]


def test_a_first_pairing_begins_the_sheet_with_the_scenario_so_far(pair):
    sheet = pair.sheet()
    assert [(each["name"], each["player"]) for each in sheet["members"]] == [("서윤", "민지"), ("도하", "도윤")]
    assert abs(date.fromisoformat(sheet["first_pairing"]) - datetime.now(UTC).date()).days <= 1
    assert sheet["first_imprint"] is None
    assert curve(sheet) == [(32, 32, None), (90, 32, None), (78, 44, 0)]
    assert [(each["kind"], each["amount"]) for each in sheet["moments"]] == [("formed", 0), ("pairing", 12)]


def test_each_scenario_has_its_own_chart_without_the_return_to_base(pair):
    first = pair.record("첫 번째 밤")
    pair.gm.do("buddy.next_scenario")
    pair.encroach(pair.b, 50)
    sheet = pair.sheet()
    assert [course["id"] for course in sheet["courses"]] == [first["course"], sheet["under_way"]]
    assert (curve(sheet, 0)[-1], curve(sheet, 1)) == ((78, 44, 0), [(32, 32, None), (32, 50, None)])


def test_an_unsigned_scenario_keeps_its_chart_until_the_pair_writes_it_up_or_takes_it_off(pair):
    for rate in (50, 60):
        pair.gm.do("buddy.next_scenario")
        pair.encroach(pair.b, rate)
    sheet = pair.sheet()
    first, second, third = (course["id"] for course in sheet["courses"])
    assert (curve(sheet, 0)[-1], curve(sheet, 1)[-1], sheet["under_way"]) == ((78, 44, 0), (32, 50, None), third)
    assert pair.minji.get(f"/pairs/{pair.id}").text.count("<h3>서명받지 못한 시나리오</h3>") == 2

    written = {"course": first, "date": "2024-05-01", "seen": sheet["version"]}
    pair.edit(pair.minji, "add_scenario", title="첫 밤", **written)
    assert "첫 밤" in pair.try_edit(pair.doyun, "add_scenario", title="그날 밤", **written).text
    pair.edit(pair.doyun, "remove_course", id=second)
    (scenario,) = pair.sheet()["scenarios"]
    assert (scenario["course"], scenario["signed_by"]) == (first, None)
    assert [course["id"] for course in pair.sheet()["courses"]] == [first, third]
    pair.edit(pair.minji, "remove_scenario", id=scenario["id"])
    assert [course["id"] for course in pair.sheet()["courses"]] == [third]


def test_a_scenario_that_the_pair_wrote_up_is_listed_once_when_the_gm_signs_it(pair):
    written = {"course": pair.sheet()["under_way"], "date": "2024-05-01", "title": "그날 밤"}
    pair.edit(pair.minji, "add_scenario", summary="우리의 기억", **written)
    pair.edit(pair.doyun, "star", id=pair.sheet()["scenarios"][0]["id"])
    unsigned = pair.sheet()["scenarios"]
    for summary in ("", "막차를 세웠다"):
        signed = pair.record("막차", summary)
        assert pair.sheet()["scenarios"] == [signed]
        assert (signed["summary"], signed["date"], signed["starred"]) == (summary, "2024-05-01", True)
        assert signed["memory"] == "우리의 기억"
    assert pair.try_edit(pair.doyun, "add_scenario", **written).json()["code"] == "pair.already_listed"
    undo(pair.gm)
    undo(pair.gm)
    assert pair.sheet()["scenarios"] == unsigned


def test_the_pairs_own_words_follow_the_signature_and_do_not_void_it(pair):
    signed, seen = pair.record("막차", "막차를 세웠다"), pair.sheet()["version"]
    pair.edit(pair.minji, "memory", id=signed["id"], text="<b>추웠다</b>")
    assert pair.sheet()["scenarios"] == [signed | {"memory": "<b>추웠다</b>"}]
    page = pair.doyun.get(f"/pairs/{pair.id}").text
    assert "&lt;b&gt;추웠다" in page[page.index('class="pair-stamp') :]
    assert "추웠다" in pair.try_edit(pair.doyun, "memory", id=signed["id"], text="더웠다", seen=seen).text
    assert pair.try_edit(pair.gm, "memory", id=signed["id"]).json()["code"] == "pair.members_only"
    assert pair.record("막차", "고쳐 쓴 요약")["memory"] == "<b>추웠다</b>"


def test_the_imprint_and_its_titus_are_on_the_timeline(pair):
    pair.imprint(mark="초승달", place="손목")
    pair.minji.do("buddy.titus", character=pair.a, lois="도하")
    sheet = pair.sheet()
    assert kinds(sheet) == ["formed", "pairing", "imprint", "titus"]
    assert (sheet["members"][1]["mark"], sheet["first_imprint"]) == ("초승달", sheet["first_pairing"])


def test_the_sheet_follows_a_renamed_character_and_player(pair):
    pair.minji.do("character.rename", character=pair.a, name="한서윤")
    pair.doyun.do("seat.rename", name="도도")
    assert [(each["name"], each["player"]) for each in pair.sheet()["members"]] == [
        ("한서윤", "민지"),
        ("도하", "도도"),
    ]


def test_undone_play_leaves_no_trace(pair):
    before, boundary = pair.sheet(), pair.gm.view()["undoable"]
    pair.pair(1, 2)
    pair.imprint(mark="초승달")
    pair.minji.do("character.rename", character=pair.a, name="한서윤")
    pair.edit(pair.doyun, "star", id=pair.record("없던 밤")["id"])
    while pair.gm.view()["undoable"] != boundary:
        undo(pair.gm)
    assert pair.sheet() | {"version": 0} == before | {"version": 0}


def test_undoing_the_first_imprint_takes_the_sheet_but_keeps_what_was_written(strangers):
    strangers.imprint()
    api = strangers.api
    strangers.edit(strangers.minji, "thought", character=strangers.a, text="조금 무섭다.")
    undo(strangers.gm)
    assert strangers.minji.request("GET", api).status_code == 404
    assert strangers.minji.get("/api/v1/pairs").json() == {"pairs": []}
    strangers.gm.do("buddy.consent", agree=True)
    sheet = strangers.sheet()
    assert (kinds(sheet), sheet["members"][0]["thoughts"][0]["text"]) == (["formed", "imprint"], "조금 무섭다.")


def test_the_sheet_outlives_its_rooms_and_its_characters(pair, open_room):
    pair.record("첫 번째 밤")
    api, first_gm = pair.api, pair.gm
    first_gm.do("room.delete", name="금요일 밤")
    pair.move_to(open_room("buddy"))
    pair.record("두 번째 밤")
    pair.gm.do("room.delete", name="금요일 밤")
    assert pair.minji.request("DELETE", f"/api/v1/characters/{pair.a}").status_code == 204
    sheet = pair.minji.get(api).json()
    assert [each["title"] for each in sheet["scenarios"]] == ["첫 번째 밤", "두 번째 밤"]
    assert curve(sheet)[-1] == (78, 44, 0)
    assert "서윤 &amp; 도하" in pair.minji.get("/").text


def test_a_trio_s_pairing_is_on_the_giver_s_sheet_with_each_receiver(open_room):
    trio = Pair(open_room, trio=True)
    seoa = trio.room.join("서아")
    c = overed(seoa, "하람")
    trio.gm.do("buddy.engage", characters=[trio.a, trio.b, c])
    trio.minji.do("buddy.pair", giver=trio.a, receivers=[trio.b, c])
    for seat in (trio.doyun, seoa, trio.gm):
        seat.do("buddy.consent", agree=True)
    for command, fields in (("buddy.roleplay", {"text": "셋이서."}), ("buddy.roll", {"dice": [4]})):
        for seat in (trio.minji, trio.doyun, seoa):
            seat.do(command, **fields)
    mine = trio.minji.get("/api/v1/pairs").json()["pairs"]
    charts = [curve(trio.minji.get(f"/api/v1/pairs/{each['id']}").json()) for each in mine]
    assert charts == [[(32, 32, None), (20, 38, 0)]] * 2


def test_a_sheet_is_written_undone_and_shared_on_postgresql(postgresql, tmp_path):
    with Server(tmp_path, database_url=postgresql.new_database()) as server:
        pair = Pair(partial(Room, server))
        pair.pair()
        pair.record("첫 번째 밤")
        pair.imprint()
        undo(pair.gm)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda n: pair.edit(pair.minji, "add_scenario", date="2020-01-01", title=f"{n}화"), range(6)))
        sheet = pair.minji.request("POST", f"{pair.api}/link").json()
        assert (kinds(sheet), len(sheet["scenarios"])) == (["formed", "pairing"], 7)
        assert "첫 번째 밤" in server.http.get(sheet["link"]).text
        assert "서윤 &amp; 도하" in pair.doyun.get("/").text
