from tests.games.gag.player import comedian
from tests.support.media import can_fetch, upload


def prepare(gm, title, **files):
    gm.do("scene.create", title=title, **files)
    return gm.view()["scenes"][-1]["id"]


def test_a_scene_and_its_files_are_hidden_except_while_it_is_shown(open_room):
    gm, minji = open_room("gag", "민지")
    files = {"background": upload(gm, "picture"), "music": upload(gm, "music")}
    lair, street = prepare(gm, "흑막의 은신처", **files), prepare(gm, "골목")
    seen = minji.everything_visible() + minji.get(f"{minji.page}/panels/scenes").text
    assert [secret for secret in ("흑막의 은신처", lair, *files.values()) if secret in seen] == []
    assert not any(can_fetch(minji, file) for file in files.values())

    gm.do("scene.show", scene=lair)
    assert minji.view()["scene"]["title"] == "흑막의 은신처"
    assert all(can_fetch(minji, file) for file in files.values())

    gm.do("scene.show", scene=street)
    assert [event["title"] for event in minji.events("scene.shown")] == ["흑막의 은신처", "골목"]
    assert not any(can_fetch(minji, file) for file in files.values())
    gm.do("scene.show")
    assert minji.view()["scene"] is None


def test_shared_music_goes_with_the_last_scene_that_plays_it(open_room):
    gm = open_room("gag").gm
    music = upload(gm, "music")
    first, second = prepare(gm, "하나", music=music), prepare(gm, "둘", music=music)
    gm.do("scene.delete", scene=first)
    assert can_fetch(gm, music)
    gm.do("scene.edit", scene=second, title="고요")
    assert not can_fetch(gm, music)


def test_scenes_are_the_gms_and_use_only_this_rooms_files(open_room):
    (gm, minji), stranger = open_room("gag", "민지"), open_room("gag").gm
    assert minji.refused("scene.show", scene=prepare(gm, "골목")) == "role.gm_only"
    assert gm.refused("scene.show", scene="gone") == "scene.unknown"
    assert gm.refused("scene.create", title="남의 것", background=upload(stranger, "picture")) == "upload.unknown"


def read_out(gm):
    script = next(each for each in gm.view()["scripts"] if each["cue"] is not None)
    gm.do("chat.read_out", script=script["id"], line=script["cue"])


def test_one_tap_shows_a_scenes_cast_and_clues_and_its_script_cues_the_rest(open_room):
    gm, minji = open_room("gag", "민지")
    clerk, chief = (gm.create("extra.create", name, backstage=True) for name in ("점원", "부장"))
    gm.do("character.mask", character=chief, mask="???")
    gm.do("portrait.set", character=chief, expression="웃음", upload=upload(gm, "portrait"))
    gm.do("clue.create", name="영수증", findings=[{"text": "새벽 세 시"}])
    gm.do("handout.create", title="쪽지", draft=True)
    lines = ["비가 온다.\n부장: 후후 @웃음", "[핸드아웃: 쪽지]", "[효과음]", "[다음 장면]"]
    shop = prepare(gm, "편의점", cast=[clerk], clues=[gm.view()["clues"][0]["id"]], lines=lines)
    prepare(gm, "옥상", cast=[chief], lines=["[handout: 없는 것]"])
    gm.do("scene.edit", scene=shop, title="편의점 앞")

    gm.do("scene.show", scene=shop)
    seen = minji.view()
    assert (seen["cast"], [clue["name"] for clue in seen["clues"]], seen["scripts"]) == ([clerk], ["영수증"], [])
    for _ in range(5):
        read_out(gm)
    said = [
        (each["character"] and each["character"]["name"], each["expression"], each["text"])
        for each in minji.events("chat.said")
    ]
    assert said == [(None, "", "비가 온다."), ("???", "웃음", "후후"), (None, "", "[효과음]")]
    seen = minji.view()
    assert (seen["scene"]["title"], seen["cast"], seen["handouts"][0]["title"]) == ("옥상", [chief], "쪽지")
    assert "부장" not in minji.everything_visible()
    assert gm.refused("chat.read_out", script=seen["scene"]["id"], line=0) == "script.cue_unknown"


def test_an_npc_whom_a_script_cued_in_leaves_with_its_scene_and_a_player_character_stays(open_room):
    gm, minji = open_room("free", "민지")
    hero, guard = minji.create("free.create", "호구"), gm.create("extra.create", "차장", backstage=True)
    gm.do("scene.show", scene=prepare(gm, "객실", lines=["[등장: 차장]", "[등장: 호구]"]))
    read_out(gm)
    assert set(minji.view()["cast"]) == {hero, guard}
    gm.do("scene.show", scene=prepare(gm, "식당칸"))
    assert minji.view()["cast"] == [hero]


def test_in_double_cross_it_opens_the_rules_scene_if_asked_and_undo_takes_both_back(open_room):
    gm, minji = open_room("buddy", "민지")
    minji.create("buddy.create", "하루", body=3, sense=2, mind=1, social=2, base_encroachment=32, impulse="release")
    street, lab = prepare(gm, "거리"), prepare(gm, "연구소")
    gm.do("session.start")
    gm.do("buddy.set_phase", phase="middle")
    gm.do("scene.show", scene=street)
    assert minji.view()["prompts"] == []

    gm.do("scene.show", scene=lab, rules={})
    assert (minji.view()["table"]["scene"]["title"], minji.prompt("buddy.roll")["purpose"]) == ("연구소", "entry")
    gm.do("room.undo", seq=gm.view()["undoable"])
    assert (minji.view()["scene"]["title"], minji.view()["prompts"]) == ("거리", [])


def test_scenes_are_reordered_and_a_new_one_goes_last(open_room):
    gm = open_room("gag").gm
    *_, third = (prepare(gm, title) for title in "가나다")
    gm.do("scene.move", scene=third, to=0)
    prepare(gm, "라")
    assert [scene["title"] for scene in gm.view()["scenes"]] == list("다가나라")


def test_undoing_a_scene_takes_its_clues_off_the_board_and_a_reaction_to_it_undoes_nothing(open_room):
    gm, minji = open_room("free", "민지")
    gm.do("extra.create", name="부장", backstage=True)
    gm.do("clue.create", name="젖은 발자국", findings=[{"text": "옥상으로"}])
    roof = prepare(gm, "옥상", cast=[gm.view()["npcs"][0]["id"]], clues=[gm.view()["clues"][0]["id"]])
    gm.do("scene.show", scene=roof)
    gm.do("room.undo", seq=gm.view()["undoable"])
    assert (minji.view()["scene"], minji.view()["clues"]) == (None, [])

    gm.do("scene.show", scene=roof)
    minji.do("chat.react", line=minji.events("scene.shown")[0]["seq"], kind="laugh")
    assert minji.view()["scene"]["title"] == "옥상"


def test_all_npcs_go_backstage_at_once_but_for_one_in_a_fight_and_one_undo_brings_them_back(open_room):
    gm, minji = open_room("gag", "민지")
    hero = comedian(minji, "호구")
    chief, *_ = (gm.create("gag.add_npc", name, life=4, luck=5, grit=5, pool=3) for name in ("부장", "과장", "대리"))
    gm.do("session.start")
    gm.do("gag.start_fight", characters=[hero, chief])
    assert "NPC 모두 무대 뒤로" in gm.get(f"{gm.page}/panels/scenes").text
    assert "무대 뒤로" not in minji.get(f"{minji.page}/panels/scenes").text

    cleared = gm.do("scene.clear_cast")
    assert [each["name"] for each in minji.view()["characters"]] == ["호구", "부장"]
    assert gm.refused("scene.clear_cast") == "scene.nobody_can_go"
    gm.do("room.undo", seq=cleared["seq"])
    assert len(minji.view()["characters"]) == 4
