"""A panel or an answer is an address, which anybody may fetch about anybody."""

import pytest

from app.play.topics import topics
from app.resources import GAME_FOLDERS, TEMPLATES
from rules.registry import GAMES
from tests.hosting.release import RELEASES, seat_on, unpack
from tests.support.server import Server


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    seen = unpack(RELEASES[-1], data := tmp_path_factory.mktemp("campaigns"))
    with Server(data) as server:
        yield {game: [seat_on(server, known) for known in seen[game][:2]] for game in GAMES}


@pytest.mark.parametrize("game", GAMES)
def test_none_breaks_whoever_asks(campaigns, game):
    panels = {file.stem for folder in (TEMPLATES, GAME_FOLDERS / game) for file in (folder / "panels").glob("*.html")}
    questions = {*topics().questions, *GAMES[game].questions, *GAMES[game].recollections}
    broken = set()
    for seat in campaigns[game]:
        cast = {each["owner"]: each["id"] for each in seat.view()["characters"]}
        for path in (*(f"panels/{name}" for name in panels), *(f"answers/{name}" for name in questions)):
            for character in ("", *cast.values()):
                query = {"character": character, "text": "e", "line": 3}
                if seat.request("GET", f"{seat.page}/{path}", {"Connection": "close"}, params=query).is_server_error:
                    broken.add(path)
    assert broken == set()
