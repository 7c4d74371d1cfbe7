"""At 50,000 lines a room costs what it did at 50."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.storage.engine import SQLITE_FILE
from tests.support.client import Room, frames_until
from tests.support.server import Server

SHORT, LONG = 100, 50_000


def lengthen(server, room, lines):
    """Copies the room's last line, numbered, while the server is stopped."""
    with closing(sqlite3.connect(server.data / SQLITE_FILE)) as database, database:
        database.row_factory = sqlite3.Row
        last = dict(database.execute("SELECT * FROM event WHERE room = ? ORDER BY seq DESC", [room.id]).fetchone())
        seqs = range(last["seq"] + 1, lines + 1)
        copies = ({**last, "seq": seq, "body": last["body"].replace("첫 줄", f"줄 {seq:05}")} for seq in seqs)
        database.executemany(f"INSERT INTO event ({', '.join(last)}) VALUES (:{', :'.join(last)})", copies)
        database.execute("UPDATE room SET seq = ? WHERE id = ?", [lines, room.id])


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("long")) as server:
        rooms = {lines: Room(server, "free", "민지") for lines in (SHORT, LONG)}
        for room in rooms.values():
            room.gm.do("chat.say", text="오래된 안내", tab="info")
            room.gm.do("chat.say", text="첫 줄")
        server.kill()
        for lines, room in rooms.items():
            lengthen(server, room, lines)
        server.start()
        yield rooms
        server.assert_quiet()


def numbers_in(text):
    return [int(number) for number in re.findall(r"줄 (\d{5})", text)]


def test_the_page_and_a_new_line_weigh_the_same_however_long_the_log(rooms):
    weights = []
    for room in rooms.values():
        gm, minji = room
        page = minji.get(minji.page).text
        with minji.stream(minji.view()["seq"], f"{minji.page}/socket") as socket:
            socket.recv()
            gm.do("chat.say", text="새 줄")
            weights.append((len(page), len(frames_until(socket, "새 줄")[-1]["content"])))
    assert weights[1] == pytest.approx(weights[0], rel=0.03)


def test_a_quiet_tab_is_found_without_reading_the_busy_one(rooms):
    gm = rooms[LONG].gm
    assert "오래된 안내" in gm.get(f"{gm.page}/lines", tab="info").text
    query = "SELECT * FROM event WHERE room = 'r' AND seq <= 9 AND tab = 'info' ORDER BY seq DESC LIMIT 80"
    with closing(sqlite3.connect(gm.server.data / SQLITE_FILE)) as database:
        assert "tab=?" in database.execute(f"EXPLAIN QUERY PLAN {query}").fetchone()[-1]


def test_the_oldest_line_can_still_be_found(rooms):
    (line,) = rooms[LONG].gm.ask("chat.search", text="첫 줄")["lines"]
    assert line["seq"] < 10


def test_paging_back_repeats_nothing_and_does_not_jump(rooms, open_tab):
    gm, minji = rooms[LONG]
    tab = open_tab(minji)
    lines = tab.log.locator(".line")
    for pages in (2, 3):
        top = tab.page.locator(f"#{lines.first.get_attribute('id')}")
        place = top.evaluate("line => (log.scrollTop = 0, line.getBoundingClientRect().top)")
        expect(lines).to_have_count(80 * pages)
        tab.page.wait_for_function("() => log.scrollTop > 0")
        assert top.bounding_box()["y"] == pytest.approx(place, abs=2)
    gm.do("chat.say", text="읽는 동안")
    expect(tab.page.locator("#to-latest")).to_be_visible()
    assert top.bounding_box()["y"] == pytest.approx(place, abs=2)
    numbers = numbers_in(tab.log.text_content())
    assert numbers == list(range(numbers[0], LONG + 1))


def test_a_page_that_missed_too_much_starts_afresh_in_its_own_tab(rooms, open_tab):
    minji = rooms[LONG].seats[1]
    tab = open_tab(minji)
    tab.page.locator("#tab-info").click()
    expect(tab.log).to_contain_text("오래된 안내")
    # As if it had slept since the first line.
    tab.page.add_init_script(
        "WebSocket = new Proxy(WebSocket, {construct: (Real, [url]) => new Real(url.replace(/after=\\d+/, 'after=1'))})"
    )
    tab.page.reload()
    expect(tab.connected().log.locator(".typed")).to_have_text(["오래된 안내"])
    expect(tab.log.locator(".earlier")).to_have_count(0)
