"""Tabs, prepared narration and ready checks."""

from tests.games.free.player import investigator


def new_tab(gm, name, **fields):
    gm.do("chat.set_tab", name=name, **fields)
    return gm.view()["tabs"][-1]["id"]


def test_a_private_tab_does_not_exist_for_the_others(room):
    gm, minji, doyun = room
    cellar = new_tab(gm, "지하실", seats=[minji.id])
    line = minji.do("chat.say", text="S1d6 열쇠", tab=cellar)["events"][0]["seq"]
    minji.do("chat.reveal", line=line)
    assert "열쇠" in gm.get(f"{gm.page}/lines", tab=cellar).text
    seen = (
        doyun.everything_visible() + doyun.get(f"{doyun.page}/lines", tab=cellar).text + str(doyun.ask("chat.latest"))
    )
    assert [secret for secret in ("지하실", "열쇠", cellar) if secret in seen] == []
    assert doyun.refused("chat.say", text="똑똑", tab=cellar) == "chat.no_such_tab"
    assert minji.refused("chat.say", text="이리 와", tab=cellar, to=[doyun.id]) == "chat.not_in_tab"


def test_whoever_is_let_into_a_tab_reads_it_from_then_on(room):
    gm, minji, _ = room
    notes = new_tab(gm, "마스터 방", private=True)
    gm.do("chat.say", text="범인은 집사", tab=notes)
    gm.do("chat.set_tab", tab=notes, name="마스터 방", seats=[minji.id])
    gm.do("chat.say", text="어서 와", tab=notes)
    assert [line["text"] for line in minji.events("chat.said")] == ["어서 와"]


def test_a_closed_tab_keeps_its_lines_and_can_be_opened_again(room):
    gm, minji, _ = room
    loot = new_tab(gm, "전리품")
    minji.do("chat.say", text="은화 세 닢", tab=loot)
    gm.do("chat.close_tab", tab=loot)
    assert minji.refused("chat.say", text="금화", tab=loot) == "chat.no_such_tab"
    assert len(minji.ask("chat.search", text="은화")["lines"]) == 1
    assert gm.refused("chat.set_tab", name="전리품") == "chat.tab_name_taken"
    assert gm.refused("chat.close_tab", tab="main") == "chat.no_such_tab"
    gm.do("chat.close_tab", tab=loot, closed=False)
    minji.do("chat.say", text="금화", tab=loot)


def test_an_amendment_is_not_something_unread(room):
    line = room.gm.do("chat.say", text="안내", tab="info")["seq"]
    room.gm.do("chat.edit", line=line, text="고친 안내")
    assert room.seats[1].ask("chat.latest")["tabs"]["info"] == line


def test_prepared_narration_is_hidden_until_each_line_is_sent(room):
    gm, minji, _ = room
    investigator(gm, "선장", npc=True)
    gm.do("chat.prepare", title="도입", text="3D 영화관이다.\r\n\r\n선장： 타시오.\r\n시각: 자정")
    script = gm.view()["scripts"][0]["id"]
    gm.do("chat.cue", script=script, line=0)
    gm.do("chat.read_out", script=script, line=0)
    assert gm.refused("chat.read_out", script=script, line=0) == "chat.not_the_cue"
    assert "타시오" not in minji.everything_visible()
    gm.do("chat.read_out", script=script, line=1)
    gm.do("chat.read_out", script=script, line=2)
    lines = [(e["narration"] or e["character"]["name"], e["text"], e["roll"]) for e in minji.events("chat.said")]
    assert lines == [(True, "3D 영화관이다.", None), ("선장", "타시오.", None), (True, "시각: 자정", None)]
    assert gm.view()["scripts"][0]["cue"] is None


def test_prepared_narration_is_rewritten_and_discarded(room):
    gm = room.gm
    assert gm.refused("chat.prepare", title="긴 글", text="짧다\n" + "길" * 4001) == "chat.script_line_too_long"
    gm.do("chat.prepare", title="도입", text="하나\n둘")
    script = gm.view()["scripts"][0]["id"]
    gm.do("chat.cue", script=script, line=1)
    gm.do("chat.prepare", script=script, title="도입", text="하나뿐")
    assert [(each["lines"], each["cue"]) for each in gm.view()["scripts"]] == [(["하나뿐"], None)]
    gm.do("chat.discard", script=script)
    assert gm.refused("chat.cue", script=script, line=0) == "chat.no_such_script"


def test_a_ready_check_ends_when_nobody_is_awaited(room):
    gm, minji, doyun = room
    watcher = room.join("구경꾼", role="spectator")
    gm.do("chat.ask_ready")
    assert watcher.view()["ready_check"]["asked"] == [minji.id, doyun.id]
    assert gm.refused("chat.ready") == "prompt.not_asked"
    minji.do("chat.ready", ready=False)
    minji.do("chat.ready")
    assert gm.view()["ready_check"]["not_yet"] == []
    doyun.do("seat.away", away=True)
    assert gm.view()["ready_check"] is None
    assert gm.events("chat.ready_ended")[0]["not_ready"] == ["도윤"]


def test_a_ready_check_lapses_with_the_session_only_if_asked_to(room):
    gm = room.gm
    for change in ("session.start", "session.end"):
        gm.do("chat.ask_ready", lapses=True)
        gm.do("chat.say", text="아직 기다려요")
        assert gm.do(change)["events"][-1]["not_ready"] == ["민지", "도윤"]
        assert gm.view()["ready_check"] is None
    gm.do("chat.ask_ready")
    gm.do("session.start")
    assert gm.view()["ready_check"]


def test_the_gm_can_end_a_ready_check(room, open_room):
    gm, minji, _ = room
    gm.do("chat.ask_ready", question="다 읽었나요?")
    assert gm.do("chat.end_ready")["events"][0]["not_ready"] == ["민지", "도윤"]
    assert minji.refused("chat.ready") == "chat.no_ready_check"
    assert open_room("free").gm.refused("chat.ask_ready") == "chat.nobody_to_ask"


def test_brackets_are_cues_only_in_a_script_that_asks_for_them(room):
    gm, minji, _ = room
    gm.do("scene.create", title="옥상")
    for shorthand in (False, True):
        gm.do("chat.prepare", title="도입", text="[장면: 옥상]", **{"shorthand": True} if shorthand else {})
        script = gm.view()["scripts"][-1]["id"]
        gm.do("chat.cue", script=script, line=0)
        gm.do("chat.read_out", script=script, line=0)
        assert bool(minji.view()["scene"]) == shorthand
    assert [event["text"] for event in minji.events("chat.said")] == ["[장면: 옥상]"]
