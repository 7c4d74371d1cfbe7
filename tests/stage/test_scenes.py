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
