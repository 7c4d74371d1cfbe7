"""`madang backup`, `madang restore`, and the backups that a server makes by itself."""

import json
import os
import time
import zipfile

import pytest

from app.settings import Settings
from app.storage.backup import MANIFEST, dated
from app.storage.engine import SQLITE_FILE
from app.storage.rotation import automatic_backups, is_due
from tests.hosting.databases import rows_in
from tests.hosting.load import Load, lines_of, through, until
from tests.support.client import Room
from tests.support.media import sound, upload
from tests.support.server import Server, madang

HOUR = 3600


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backed-up")
    with Server(folder / "data") as server:
        Room(server, "gag", name="백업된 방").gm.do("chat.say", text="백업된 말")
    assert madang("backup", folder / "backup.zip", data=server.data).status == 0
    return folder / "backup.zip"


def rewritten(backup, file, **changes):
    """A copy with some members changed, each by a function of its bytes."""
    members = {"manifest": MANIFEST, "events": "tables/event.jsonl", "rooms": "tables/room.jsonl"}
    edits = {members[name]: change for name, change in changes.items()}
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(file, "w") as copy:
        for name in whole.namelist():
            if (content := edits.get(name, bytes)(whole.read(name))) is not None:
                copy.writestr(name, content)
    return file


def test_a_backup_taken_under_load_is_of_one_moment_and_holds_the_uploads(serve, database_url, tmp_path):
    server, file = serve(database_url=database_url), tmp_path / "금요일.zip"
    room = Room(server, "gag", "민지", "도윤")
    music = upload(room.gm, "music")
    with Load(room, server) as load:
        load.goes_on()
        before = set(load.acknowledged)
        assert madang("backup", file, data=server.data, database_url=database_url).status == 0
        load.goes_on()
    assert file.stat().st_mode & 0o077 == 0

    assert madang("restore", file, "--data", tmp_path / "restored").status == 0
    gm = through(serve(tmp_path / "restored"), room.gm)
    kept = lines_of(gm)
    assert before <= set(kept)
    assert kept == lines_of(room.gm)[: len(kept)]
    assert gm.view()["seq"] == gm.events()[-1]["seq"]
    assert gm.get(f"{gm.api}/uploads/{music}").content == sound()
    gm.do("chat.say", id=(sent_before := f"말 {gm.id} 0"), text=sent_before)
    gm.do("chat.say", text="복원한 뒤")
    assert lines_of(gm) == [*kept, "복원한 뒤"]


def test_restore_replaces_data_only_when_asked_and_stopped_and_keeps_what_was_there(
    serve, database_url, backup, tmp_path
):
    server = serve(database_url=database_url)
    Room(server, "gag", name="지금 있는 방")
    place = {"data": server.data, "database_url": database_url}
    held = rows_in(**place)
    if database_url:
        until(lambda: "Stop every server" in madang("restore", backup, **place).output)
    status, output = madang("restore", backup, "--replace", **place)
    assert (status, "Stop " in output) == (1, True)
    server.stop()
    until(lambda: "add --replace" in madang("restore", backup, **place).output)
    assert rows_in(**place) == held

    assert madang("restore", backup, "--replace", **place).status == 0
    assert [room["name"] for room in rows_in(**place)["room"]] == ["백업된 방"]
    (set_aside,) = (server.data / "backups").glob("before-restore-*.zip")
    assert madang("restore", set_aside, data=tmp_path / "back").status == 0
    assert rows_in(tmp_path / "back") == held


def test_a_damaged_foreign_or_newer_backup_is_refused_and_changes_nothing(database_url, backup, tmp_path):
    place = {"data": tmp_path / "data", "database_url": database_url}
    assert madang("restore", backup, **place).status == 0
    held = rows_in(**place)
    (cut := tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])

    def newer(manifest):
        return json.dumps(json.loads(manifest) | {"revision": "9999"})

    for file, words in [
        (cut, "is damaged"),
        (rewritten(backup, tmp_path / "1.zip", events=lambda _: b""), "do not hold the rows that it lists"),
        (rewritten(backup, tmp_path / "2.zip", events=lambda _: b"[1]\n"), "is damaged"),
        (rewritten(backup, tmp_path / "3.zip", rooms=lambda rows: rows * 2), "is damaged"),
        (rewritten(backup, tmp_path / "4.zip", manifest=lambda _: b"[]"), "is damaged"),
        (rewritten(backup, tmp_path / "5.zip", manifest=lambda _: None), "was not made by `madang backup`"),
        (rewritten(backup, tmp_path / "6.zip", manifest=newer), "is from a newer Madang"),
    ]:
        status, output = madang("restore", file, "--replace", **place)
        assert (status, words in output) == (1, True), output
        assert rows_in(**place) == held


def test_backup_writes_over_no_file_unasked_and_names_a_folder_without_a_database(backup, tmp_path):
    (file := tmp_path / "notes.zip").write_text("시나리오")
    assert "add --replace" in madang("backup", file, data=backup.parent / "data").output
    assert "There is no database" in madang("backup", file, "--replace", data=tmp_path / "mistyped").output
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "시나리오")
    assert madang("backup", file, "--replace", data=backup.parent / "data").status == 0
    assert zipfile.is_zipfile(file)


def test_a_server_backs_itself_up_and_keeps_the_latest_few(serve, tmp_path):
    (folder := tmp_path / "data/backups").mkdir(parents=True)
    oldest, older = (folder / f"automatic-2020010{day}T000000.000000Z.zip" for day in (1, 2))
    by_hand = folder / "automatic-by-hand.zip"
    for file in (oldest, older, by_hand):
        file.touch()
    server = serve(backups_kept=2, constants={"app.storage.rotation:LOOK_EVERY_SECONDS": 0.05})
    until(lambda: "Backed up to" in server.new_log(), seconds=90)
    (kept, latest) = automatic_backups(folder)
    assert (kept, by_hand.exists()) == (older, True)
    assert madang("restore", latest, data=tmp_path / "restored").status == 0


def test_a_backup_is_due_once_the_hours_have_passed_and_only_after_play(tmp_path):
    settings, now = Settings(data=tmp_path, backup_hours=12), time.time()
    (database := tmp_path / SQLITE_FILE).write_text("played")
    assert is_due(settings, now)
    settings.backups.mkdir()
    dated(settings.backups, "automatic").touch()
    os.utime(database, (now - HOUR, now - HOUR))
    assert not is_due(settings, now + 1000 * HOUR)
    os.utime(database, (now + HOUR, now + HOUR))
    assert [is_due(settings, now + hours * HOUR) for hours in (11, 13)] == [False, True]
