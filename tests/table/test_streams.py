import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import frames_until

pytestmark = pytest.mark.both_databases


def events_until(stream, marker):
    return [event for frame in frames_until(stream, marker) for event in frame["events"]]


def close_code(stream):
    with pytest.raises(ConnectionClosed) as closed:
        frames_until(stream, "never said")
    return closed.value.rcvd.code


def test_a_stream_gives_what_was_missed_then_what_is_new_each_once(open_room):
    gm, minji = open_room("gag", "민지")
    for n in range(40):
        gm.do("chat.say", text=f"대사 {n}", to=[gm.id] if n % 4 == 0 else [])
    with minji.stream(after=5) as stream:
        gm.do("chat.say", text="마지막")
        assert events_until(stream, "마지막") == [event for event in minji.events() if event["seq"] > 5]


def test_a_sealed_vote_and_a_whisper_are_in_nobody_elses_frames(vote):
    with vote.gm.stream(path=f"{vote.gm.page}/socket") as page, vote.gm.stream() as api:
        vote.judge.do("gag.score", points=2)
        vote.judge.do("chat.say", text="범인은집사", to=[vote.performer.id])
        vote.judge.do("chat.say", text="끝")
        html = "".join(frame["content"] for frame in frames_until(page, "끝"))
        voted = [event for event in events_until(api, "끝") if event["type"] == "gag.voted"]
    assert "범인은집사" not in html + vote.gm.everything_visible()
    assert 'aria-keyshortcuts="2" aria-pressed="true"' not in html
    assert ["points" in event for event in voted] == [False]


def test_a_line_of_chat_redraws_nothing_but_the_log(vote):
    with vote.gm.stream(after=vote.gm.view()["seq"], path=f"{vote.gm.page}/socket") as page:
        frames_until(page, "awaited")
        vote.judge.do("chat.say", text="한마디")
        content = frames_until(page, "한마디")[-1]["content"]
    assert 'id="awaited"' not in content
    assert 'id="card-' not in content


def test_a_removed_seat_and_a_deleted_room_close_their_sockets(open_room):
    gm, minji = open_room("gag", "민지")
    with minji.stream() as removed, gm.stream() as deleted:
        gm.do("seat.remove", seat=minji.id)
        assert close_code(removed) == 4403
        assert gm.refused("room.delete", name="토요일 밤") == "room.name_differs"
        gm.do("room.delete", name="금요일 밤")
        assert close_code(deleted) == 4404
    assert gm.request("GET", gm.api).status_code == 404


def test_a_seat_is_present_while_it_has_a_socket(open_room):
    gm, minji = open_room("gag", "민지")
    with minji.stream() as stream:
        frames_until(stream, "민지")
        assert gm.view()["present"] == [minji.id]


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null"])
def test_another_site_can_neither_listen_nor_post(open_room, origin):
    (gm,) = open_room("gag")
    with pytest.raises(InvalidStatus):
        gm.stream(origin=origin)
    form = {"id": "1", "type": "chat.say", "text": "위조"}
    assert gm.request("POST", f"{gm.page}/commands", {"Origin": origin}, data=form).status_code == 403
    assert gm.request("POST", f"{gm.page}/commands", {"Origin": gm.server.url}, data=form).status_code == 204
