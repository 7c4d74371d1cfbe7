"""Requests that schemathesis makes up from our own OpenAPI document never break the server.

`EXAMPLES=20` sends twenty times as many.
"""

import os
import random
from contextlib import suppress

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable

from app.play.topics import topics
from rules.registry import GAMES
from tests.hosting.release import RELEASES, seat_on, unpack
from tests.support.server import Server

TIMES = int(os.environ.get("EXAMPLES", 1))
COMMANDS = "/api/v1/rooms/{room}/commands"
STOPPERS = ("dice", "cards", "on_behalf_of", "prompt")
POSITIVE, NEGATIVE = schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A server with campaigns under way, and what their seats saw."""
    seen = unpack(RELEASES[-1], data := tmp_path_factory.mktemp("data"))
    with Server(data) as server:
        yield server, seen
        server.assert_quiet()


def ids_known_to(seat):
    """By the name of the field that takes them. A made-up id would be refused before any rule had run."""
    view = seat["view"]
    characters, seats = ([each["id"] for each in view[kind]] for kind in ("characters", "seats"))
    known = dict.fromkeys(("character", "characters", "target", "targets", "partner", "giver", "receivers"), characters)
    known |= {"seat": seats, "to": seats, "room": [seat["room"]], "upload": list(seat["uploads"])}
    known |= {"pair": [pair["id"] for pair in seat["pairs"]], "game": list(GAMES)}
    return {name: ids for name, ids in known.items() if ids}


def make_real(fields, ids, rng):
    for name in fields.keys() & ids.keys():
        if isinstance(fields[name], str):
            fields[name] = rng.choice(ids[name])
        elif isinstance(fields[name], list):
            fields[name] = [rng.choice(ids[name]) for _ in fields[name]]


def clear_the_way(gm):
    """Most commands are refused while the table waits. The page is drawn too, with whatever was just stored."""
    gm.get(gm.page)
    for waiting in gm.view()["waiting"]:
        assert gm.send("step.cancel", step=waiting["step"]).status_code < 500


def statuses_of(operation, mode, examples, server, seat):
    statuses, ids, rng = [], ids_known_to(seat), random.Random(7)

    @seed(7)
    @settings(
        max_examples=examples * TIMES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        make_real(case.path_parameters, ids, rng)
        if mode is POSITIVE and isinstance(case.body, dict):
            make_real(case.body, ids, rng)
            if operation.path == COMMANDS:
                # These would stop most commands at the door.
                case.body = {name: value for name, value in case.body.items() if name not in STOPPERS}
                case.body["id"] = f"{case.body['type']} {len(statuses)}"
        case.headers.pop("Authorization", None)
        reply = case.call(server.url, session, headers={"Authorization": f"Bearer {seat['token']}"}, timeout=60)
        assert reply.status_code < 500, (operation.label, case.query, case.body, server.new_log()[-2000:])
        if operation.path == COMMANDS and (not statuses or reply.status_code == 200):
            clear_the_way(seat_on(server, seat))
        statuses.append(reply.status_code)

    # An operation that takes nothing cannot be sent anything wrong.
    with requests.Session() as session, suppress(Unsatisfiable):
        session.trust_env = False
        send()
    return statuses


def operations_of(document):
    api = schemathesis.openapi.from_dict(document)
    api.config.generation.update(with_security_parameters=False)
    return [found.ok() for found in api.get_all_operations()]


def test_no_route_answers_5xx(played):
    server, seen = played
    for operation in operations_of(server.http.get("/api/v1/openapi.json").json()):
        assert statuses_of(operation, POSITIVE, 4, server, seen["pair"][1]), operation.label
        statuses_of(operation, NEGATIVE, 4, server, seen["pair"][1])


@pytest.mark.parametrize("game", GAMES)
def test_no_command_answers_5xx(played, game):
    server, seen = played
    document = server.http.get("/api/v1/openapi.json").json()
    schemas, taken = document["components"]["schemas"], {*GAMES[game].commands}
    if game == "free":
        taken |= {*topics().commands} - {"seat.remove", "seat.role"}
    kinds = schemas["Envelope"]["anyOf"]
    kinds[:] = [kind for kind in kinds if schemas[kind["$ref"].rpartition("/")[2]]["title"] in taken]
    (operation,) = operations_of(document | {"paths": {COMMANDS: document["paths"][COMMANDS]}})
    assert 200 in statuses_of(operation, POSITIVE, 2 * len(kinds), server, seen[game][0])
