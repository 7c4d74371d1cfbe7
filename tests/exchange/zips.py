"""Taking archives out of a server, apart, and back in."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.client import Seat, expect


def archive_of(gm):
    return gm.get(f"{gm.api}/archive").content


def members(archive):
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(written := BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return written.getvalue()


def with_manifest(files, **changes):
    return zipped(files | {"room.json": json.dumps(json.loads(files["room.json"]) | changes)})


def reopen(server, archive, **headers):
    opened = expect(201, server.http.post("/api/v1/archives", content=archive, headers=headers)).json()
    return Seat(server, opened["room"], opened)


def hand_out(gm, name):
    seat = next(seat["id"] for seat in gm.view()["seats"] if seat["name"] == name)
    link = expect(201, gm.request("POST", f"{gm.api}/seats/{seat}/link")).json()["url"]
    return Seat(gm.server, gm.room, {"seat": seat, "token": gm.server.http.post(link).cookies["madang"]})
