"""Tokens and links stay out of logs and of the database, and pages run nothing foreign."""

import re

from sqlalchemy import text

from app.settings import Settings
from app.storage.engine import open_engine
from tests.support.client import Room


def test_no_secret_reaches_the_fullest_log_even_when_a_request_fails(serve, database_url):
    server = serve(database_url=database_url, log_level="debug")
    gm, minji = room = Room(server, "gag", "민지")
    recovery = re.search(r"/me/\w+", minji.request("POST", "/links/recovery").text)[0]
    claim = gm.request("POST", f"{gm.api}/seats/{minji.id}/link").json()["url"]
    for address in (room.invite_url, recovery, claim, f"/nowhere/{gm.token}?token={gm.token}"):
        server.http.get(address)
    with gm.stream(path=f"{gm.page}/socket") as page:
        page.recv(15)

    engine = open_engine(Settings(data=server.data, database_url=database_url))
    with engine.begin() as connection:
        stored = str(connection.execute(text("SELECT * FROM credential, seat")).all())
        connection.execute(text("ALTER TABLE event RENAME TO elsewhere"))
    engine.dispose()
    failed = gm.send("chat.say", text="귓속말", to=[minji.id])
    assert (failed.is_server_error, "content-security-policy" in failed.headers) == (True, True)
    assert server.stop() == 0

    log = server.new_log()
    assert "GET /join/{room}/{invite} 200" in log
    assert "ERROR" in log
    assert "Warning:" not in log
    hashed = [gm.token, minji.token, recovery.rpartition("/")[2], claim.rpartition("/")[2]]
    assert [secret for secret in (*hashed, room.invite, "귓속말") if secret in log] == []
    assert [secret for secret in hashed if secret in stored] == []


def test_every_answer_carries_the_strict_policy(open_room, server):
    (gm,) = room = open_room("gag")
    foreign = gm.request("POST", f"{gm.page}/commands", {"Origin": "https://elsewhere.example"})
    for reply in (server.http.get("/"), server.http.get("/nowhere"), server.http.get(room.invite_url), foreign):
        policy = dict(rule.strip().split(" ", 1) for rule in reply.headers["content-security-policy"].split(";"))
        assert policy.get("script-src", policy["default-src"]) == "'self'"
        assert policy["frame-ancestors"] == policy["object-src"] == policy["base-uri"] == "'none'"
        assert reply.headers["referrer-policy"] == "same-origin"
        assert reply.headers["x-content-type-options"] == "nosniff"
