from typing import get_args

import pytest

from rules.buddy.terms import Impulse
from rules.registry import GAMES


def shelf(seat, **fields):
    return {each["id"]: each for each in seat.ask("table.list", **fields)["tables"]}


def save(gm, text, **fields):
    gm.do("table.save", title="조우", text=text, **fields)
    return next(key for key, each in shelf(gm).items() if each["table"]["title"] == "조우")


def draw(seat, table, **fields):
    (event,) = seat.do("table.draw", table=table, **fields)["events"]
    return event


@pytest.mark.parametrize("game", GAMES)
def test_every_room_rolls_on_a_starter_table_in_both_languages(open_room, game):
    gm, minji = open_room(game, "민지", table_dice=True)
    drawn = draw(minji, "twist", dice=[1])
    assert (drawn["text"], drawn["english"]["text"]) == ("불이 한꺼번에 꺼진다.", "Every light goes out at once.")
    assert drawn["text"] in gm.get(gm.page).text
    assert drawn["english"]["text"] in gm.request("GET", gm.page, {"Accept-Language": "en"}).text


def test_double_cross_has_a_table_for_every_impulse(open_room):
    assert {f"impulse_{impulse}" for impulse in get_args(Impulse)} <= shelf(open_room("buddy").gm).keys()


def test_double_cross_has_the_standby_and_imprint_tables(open_room):
    days = {f"daily_{works}" for works in ("general", "student", "ugn", "underworld", "society")}
    assert days | {"talk", "imprint_mark", "imprint_place"} <= shelf(open_room("buddy").gm).keys()


def test_a_row_is_rolled_with_the_table_s_dice_or_chosen(open_room):
    gm, minji = open_room("free", "민지", table_dice=True)
    table = save(gm, "11-26: <b>늑대</b>\n31-66: 곰")
    assert [draw(minji, table, dice=dice)["text"] for dice in ([2, 6], [6, 2])] == ["<b>늑대</b>", "곰"]
    assert "&lt;b&gt;늑대" in gm.get(gm.page).text
    chosen = draw(minji, table, number=31)
    assert (chosen["text"], chosen["faces"]) == ("곰", [])
    assert minji.refused("table.draw", table=table, number=7) == "table.no_such_row"


def test_only_a_gm_writes_tables_and_a_spectator_only_reads(open_room):
    room = open_room("free", "민지")
    gm, minji = room
    table = save(gm, "늑대\n곰")
    assert minji.refused("table.save", title="내 표", text="가\n나") == "role.gm_only"
    assert minji.refused("table.remove", table=table) == "role.gm_only"
    assert gm.refused("table.save", table=table, title="조우", text="1: 가\n3: 나") == "table.number_missing"
    assert gm.refused("table.save", table="nothing", title="조우", text="가\n나") == "table.unknown"
    watcher = room.join("구경꾼", role="spectator")
    assert table in shelf(watcher)
    assert watcher.refused("table.draw", table=table) == "role.not_allowed"
    gm.do("table.remove", table=table)
    assert minji.refused("table.draw", table=table) == "table.unknown"


def test_a_starter_table_is_replaced_in_one_room_and_put_back(open_room):
    gm, elsewhere = open_room("free").gm, open_room("free").gm
    before = shelf(gm)
    assert gm.refused("table.remove", table="weather") == "table.is_a_starter"
    save(gm, "산성비\n재", table="weather")
    assert [draw(gm, "weather", number=1)[key] for key in ("text", "english")] == ["산성비", None]
    assert shelf(elsewhere) == before
    gm.do("table.remove", table="weather")
    assert shelf(gm) == before


def test_a_gm_s_table_and_a_secret_draw_reach_no_other_player(open_room):
    gm, minji, doyun = open_room("free", "민지", "도윤")
    table = save(gm, "범인은 집사\n범인은 정원사", gm_only=True)
    draw(gm, table, secret=True)
    secret = draw(doyun, "twist", secret=True)["text"]
    assert secret in gm.everything_visible()
    panels = (f"{minji.page}/panels/{name}?table={table}" for name in ("tables", "table", "edit_table"))
    seen = minji.everything_visible() + str(shelf(minji)) + "".join(minji.get(panel).text for panel in panels)
    assert "범인" not in seen
    assert secret not in minji.everything_visible()
    assert minji.refused("table.draw", table=table) == "table.unknown"
    assert minji.request("GET", f"{minji.api}/tables/{table}").status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_downloaded_table_loads_again_in_any_encoding(open_room, encoding):
    gm = open_room("free").gm
    table = save(gm, "2-6: =늑대\n7-12: 곰, 두 마리")
    before, file = shelf(gm)[table], gm.get(f"{gm.api}/tables/{table}").content.decode("utf-8-sig")
    assert file == '2D6,조우\r\n2~6,\'=늑대\r\n7~12,"곰, 두 마리"\r\n'
    save(gm, gm.request("POST", f"{gm.api}/text", content=file.encode(encoding)).json()["text"], table=table)
    assert shelf(gm)[table] == before
