"""A campaign that a release stored goes on with what has been added since."""

import pytest

from app.topics.practice.starter import starter_of
from tests.between.test_publishing import publish, read
from tests.exchange.zips import reopen
from tests.practice.test_starters import WITH_A_STARTER, run_to_the_end
from tests.released.serving import seats_of, serving


@pytest.fixture(scope="module")
def rooms(record, tmp_path_factory):
    """On a server of their own, since the other tests need them as they were stored."""
    with serving(record, tmp_path_factory.mktemp("played-on")) as server:
        yield seats_of(record, server)


@pytest.mark.parametrize("game", WITH_A_STARTER)
def test_its_room_runs_the_starter_publishes_it_and_hands_it_on(rooms, game):
    gm, minji, doyun = rooms[game]
    written = starter_of(game, "ko")
    gm.do("session.end")
    gm.do("room.configure", options={"brisk": True})
    gm.do("scene.clear_cast")
    gm.do("scenario.open_starter")
    gm.do("handout.assign", slot="PC1", seat=minji.id)
    gm.do("session.start")
    assert written.scenes[0].title not in doyun.everything_visible()

    run_to_the_end(gm, written, [each["id"] for each in gm.view()["characters"] if each["owner"] == doyun.id])
    secret, last_line = written.handouts[0].secret, written.scenes[-1].script.splitlines()[0]
    assert secret in minji.everything_visible()
    published = read(gm, publish(gm))
    assert (last_line in published, secret in published) == (True, False)

    again = reopen(gm.server, gm.get(f"{gm.api}/archive", only="scenario").content).view()
    assert [scene["title"] for scene in again["scenes"]] == [scene["title"] for scene in gm.view()["scenes"]]
    assert (again["scene"], again["cast"]) == (None, [])
