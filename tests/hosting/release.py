"""A released format's fixture: a server's SQLite file, and the answers that its seats were given before it stopped."""

import hashlib
import json
from pathlib import Path
from zipfile import ZipFile

from app.storage.engine import SQLITE_FILE
from tests.support.client import Seat

FOLDER = Path(__file__).parent / "releases"
RELEASES = sorted(FOLDER.glob("format-*.zip"), key=lambda file: (len(file.name), file.name))
SEEN = "seen.json"


def unpack(release, data):
    """Returns what was seen, by game and then by seat."""
    with ZipFile(release) as fixture:
        fixture.extract(SQLITE_FILE, data)
        return json.loads(fixture.read(SEEN))


def seat_on(server, seen):
    return Seat(server, seen["room"], seen)


def seen_by(seat, uploads):
    files = {upload: seat.request("GET", f"{seat.api}/uploads/{upload}") for upload in uploads}
    pairs = [seat.get(f"/api/v1/pairs/{pair['id']}").json() for pair in seat.get("/api/v1/pairs").json()["pairs"]]
    return {
        "room": seat.room,
        "seat": seat.id,
        "token": seat.token,
        "view": seat.view(),
        "events": seat.events(),
        "uploads": {
            id_: reply.is_success and hashlib.sha256(reply.content).hexdigest() for id_, reply in files.items()
        },
        "pairs": [pair | {"link": pair["link"] and pair["link"].removeprefix(seat.server.url)} for pair in pairs],
        "kept": seat.get("/api/v1/characters").json(),
    }
