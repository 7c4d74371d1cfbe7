"""What a messenger or a lost visitor is shown."""

from io import BytesIO

import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from rules.registry import GAMES
from tests.support.client import expect

AS_A_BROWSER = {"Accept": "text/html", "Accept-Language": "ko"}


def preview_of(reply):
    tags = LexborHTMLParser(reply.text).css('meta[property^="og:"]')
    return {tag.attributes["property"].removeprefix("og:"): tag.attributes["content"] for tag in tags}


@pytest.mark.parametrize("game", GAMES)
def test_an_invite_unfolds_with_its_rooms_name_and_its_games_picture(server, open_room, game):
    room = open_room(game, name='"금요일" <밤>')
    preview = preview_of(expect(200, server.http.get(room.invite_url, headers=AS_A_BROWSER)))
    assert preview["title"] == '"금요일" <밤> · 마당'
    assert preview["image"].startswith(server.url)
    assert f"/games/{game}/" in preview["image"]
    picture = expect(200, server.http.get(preview["image"]))
    assert (picture.headers["content-type"], Image.open(BytesIO(picture.content)).size) == ("image/jpeg", (1200, 630))
    assert len(room.gm.view()["seats"]) == 1


def test_every_icon_is_served(server):
    links = LexborHTMLParser(server.http.get("/").text).css('link[rel$="icon"]')
    types = {expect(200, server.http.get(link.attributes["href"])).headers["content-type"] for link in links}
    assert types == {"image/png", "image/svg+xml"}


def test_a_mangled_link_leads_nowhere(server):
    assert "이 주소에는 아무것도 없어요" in expect(404, server.http.get("/pairs/ab).", headers=AS_A_BROWSER)).text


def test_a_dead_end_is_a_page_that_says_why_and_tells_nothing_of_the_room(server, open_room):
    room = open_room("gag", name="비밀의 방")
    for path, status in (("/nowhere", 404), (room.gm.page, 401), (f"/join/{room.id}/wrong", 403)):
        reply = expect(status, server.http.get(path, headers=AS_A_BROWSER))
        reason = server.http.get(path, headers={"Accept-Language": "ko"}).json()["message"]
        assert reason in LexborHTMLParser(reply.text).css_first("main").text()
        assert preview_of(reply)["description"] == reason
        assert "비밀의 방" not in reply.text
