import re

import pytest

from tests.exchange.zips import archive_of, reopen
from tests.games.breach.player import fated
from tests.support.media import can_fetch, upload

NPCS = {
    "gag": ("gag.add_npc", {"life": 77, "luck": 5, "grit": 5, "pool": 3}, "life"),
    "juggernaut": ("juggernaut.add_enemy", {"difficulty": 7}, "hp"),
    "breach": (
        "breach.add_npc",
        {"defense": 9, "attack": 9, "wounds": 77, "initiative": 8, "damage": [1, 2, 3]},
        "wounds",
    ),
    "buddy": (
        "buddy.create",
        {"enemy": True, "body": 2, "sense": 1, "mind": 1, "social": 1, "base_encroachment": 30},
        "hp",
    ),
    "free": ("free.create", {"npc": True, "initiative": 3, "status": [{"label": "HP", "value": 77}]}, "HP"),
}


def villain(gm, name="흑막", **more):
    command, fields, _ = NPCS[gm.view()["game"]]
    gm.do(command, name=name, **fields | {"backstage": True} | more)
    return next(each["id"] for each in gm.view()["npcs"] if each["name"] == name)


def everything(seat):
    logs = (seat.get(f"{seat.api}/log", format=kind).text for kind in ("html", "json"))
    return seat.everything_visible() + "".join(logs) + str(seat.ask("chat.search", text="흑막")["lines"])


@pytest.mark.parametrize("game", NPCS)
def test_whatever_is_done_to_a_backstage_npc_tells_players_nothing(open_room, game):
    gm, minji = open_room(game, "민지")
    heard, boss, face = minji.events(), villain(gm), upload(gm, "portrait")
    gm.do("portrait.set", character=boss, upload=face)
    gm.do("character.set", character=boss, field=NPCS[game][2], value=2)
    gm.do("room.undo", seq=gm.view()["undoable"])
    gm.do("character.rename", character=boss, name="흑막 부장")
    gm.do("character.copy", character=boss)
    gm.do("character.import", text=gm.get(f"{gm.api}/characters/{boss}").text, backstage=True)
    gm.do("chat.say", text="흑막의 혼잣말", character=boss, to=[gm.id])
    assert [each["backstage"] for each in gm.view()["characters"]] == [True] * 3
    gm.do("character.remove", character=boss)

    assert minji.events() == heard
    gm.do("chat.say", text="S1D6", character=gm.view()["characters"][0]["id"])
    seen = everything(minji) + gm.get(f"{gm.page}/preview/{minji.id}").text
    secrets = ("흑막", boss, face, *(each["id"] for each in gm.view()["npcs"]))
    assert [secret for secret in secrets if secret in seen] == []
    assert not can_fetch(minji, face)


def test_a_player_cannot_tell_a_backstage_npc_from_nobody(open_room):
    gm, minji = open_room("gag", "민지")
    boss = villain(gm)
    assert minji.refused("character.rename", character=boss, name="아무개") == "character.unknown"
    for panel in ("character", "portraits", "palette"):
        assert minji.request("GET", f"{minji.page}/panels/{panel}", params={"character": boss}).status_code == 404


def test_it_comes_on_by_speaking_fighting_or_being_revealed_and_can_go_back(open_room):
    gm, minji = open_room("gag", "민지")
    speaker, fighter, rival, last = (villain(gm, name) for name in ("하나", "둘", "셋", "넷"))
    gm.do("portrait.set", character=speaker, upload=(face := upload(gm, "portrait")))
    gm.do("session.start")
    gm.do("chat.say", text="후후", character=speaker)
    gm.do("gag.start_fight", characters=[fighter, rival])
    assert minji.view()["cast"] == [speaker, fighter, rival]
    assert can_fetch(minji, face)
    assert gm.refused("character.hide", character=fighter) == "character.busy"

    gm.do("character.hide", character=speaker)
    gm.do("character.reveal", character=last)
    assert [piece["character"]["id"] for piece in minji.view()["board"]["pieces"]] == [fighter, rival, last]
    gm.do("portrait.set", character=speaker, expression="각성", upload=(awakened := upload(gm, "portrait")))
    assert (can_fetch(minji, face), can_fetch(minji, awakened)) == (True, False)
    assert "각성" not in minji.everything_visible()
    gm.do("room.undo", seq=gm.view()["undoable"])
    assert minji.view()["cast"] == [fighter, rival]


def test_a_masked_npc_fights_without_its_name_or_numbers(open_room):
    gm, minji = open_room("gag", "민지")
    boss, mook = villain(gm), villain(gm, "졸개", life=3)
    gm.do("character.mask", character=boss, mask="???", numbers_hidden=True)
    gm.do("session.start")
    gm.do("gag.start_fight", characters=[boss, mook])
    gm.do("character.set", character=boss, field="life", value=66)

    assert "흑막" not in everything(minji)
    assert {each["name"]: each["life"] for each in minji.view()["table"]["fight"]["order"]} == {"???": None, "졸개": 3}
    assert "life" not in minji.sheet(boss)
    assert gm.sheet(boss)["life"] == 66
    assert minji.events("character.number_set") == minji.events("gag.life_changed") == []
    drawn = minji.get(minji.page).text + minji.get(f"{minji.page}/panels/character", character=boss).text
    assert ">66<" not in drawn
    assert ">66<" in gm.get(gm.page).text

    assert minji.request("GET", f"{minji.page}/panels/call", params={"character": boss}).status_code == 404

    gm.do("character.mask", character=boss, unmask=True, numbers_hidden=False)
    assert (minji.sheet(boss)["name"], minji.sheet(boss)["life"]) == ("흑막", 66)


@pytest.mark.parametrize("game", ["gag", "buddy"])
def test_an_extra_speaks_and_stands_but_has_no_sheet(open_room, game):
    gm, minji = open_room(game, "민지")
    extra = gm.create("extra.create", "행인", backstage=True)
    gm.do("portrait.set", character=extra, upload=upload(gm, "portrait"))
    gm.do("chat.set_palette", character=extra, palette="//운=3")
    gm.do("chat.say", text="1d6+{운}", character=extra)
    gm.do("piece.move", character=extra, x=20, y=50)
    gm.do("character.copy", character=extra)
    assert [(each["name"], each["kind"]) for each in minji.view()["characters"]] == [
        ("행인", "extra"),
        ("행인 2", "extra"),
    ]
    assert "행인" in minji.get(f"{minji.page}/panels/character", character=extra).text

    gm.do("session.start")
    assert extra not in gm.get(f"{gm.page}/panels/fight").text
    assert gm.refused(f"{game}.start_fight", characters=minji.view()["cast"]) == "backstage.no_sheet"
    gm.do("character.remove", character=extra)
    gm.do("room.undo", seq=gm.view()["undoable"])
    assert extra in minji.view()["cast"]
    assert [each["extra"] for each in reopen(gm.server, archive_of(gm)).view()["npcs"]] == [True, True]


def test_the_page_starts_an_npc_backstage_and_never_ticks_it_for_a_fight(open_room):
    gm, minji = open_room("gag", "민지")
    gm.request("POST", f"{gm.page}/commands", data={"id": "1", "type": "gag.add_npc", "name": "흑막", **NPCS["gag"][1]})
    assert minji.view()["characters"] == []
    assert f'value="{gm.view()["npcs"][0]["id"]}">' in gm.get(f"{gm.page}/panels/fight").text


def test_of_two_with_one_mask_the_one_on_stage_speaks(open_room):
    gm, minji = open_room("gag", "민지")
    waiting, seen = villain(gm), villain(gm, "하수인")
    for npc in (waiting, seen):
        gm.do("character.mask", character=npc, mask="???")
    gm.do("character.reveal", character=seen)
    gm.do("chat.say", text="???: 후후", shorthand=True)
    assert minji.view()["cast"] == [seen]


def test_players_are_not_told_of_undoing_a_backstage_import(open_room):
    gm, minji = open_room("gag", "민지")
    gm.do("character.import", text=gm.get(f"{gm.api}/characters/{villain(gm)}").text, backstage=True)
    gm.do("room.undo", seq=gm.view()["undoable"])
    assert minji.events("room.undone") == []


def breach_fight_with_hidden_numbers(open_room):
    gm, minji = open_room("breach", "민지")
    clara, boss = fated(minji), villain(gm)
    gm.do("character.mask", character=boss, numbers_hidden=True)
    gm.do("session.start")
    gm.do("breach.start_drama", characters=[clara, boss])
    while gm.view()["table"]["turn"] != boss:
        gm.do("step.skip", step=gm.view()["waiting"][-1]["step"])
    return gm, minji, boss


def test_conditions_are_hidden_with_the_numbers_in_chips_as_in_lines(open_room):
    gm, minji, boss = breach_fight_with_hidden_numbers(open_room)
    gm.do("breach.condition", character=boss, name="저주받음")
    assert ("저주받음" in minji.get(minji.page).text, "저주받음" in gm.get(gm.page).text) == (False, True)


def test_what_follows_from_ticking_brisk_keeps_the_numbers_hidden(open_room):
    gm, minji, boss = breach_fight_with_hidden_numbers(open_room)
    gm.do("breach.condition", character=boss, name="burning")
    for cost in (2, 0):
        gm.do("breach.act", character=boss, cost=cost)
    gm.do("room.configure", options={"brisk": True})
    assert [len(seat.events("breach.condition_hurt")) for seat in (gm, minji)] == [1, 0]


@pytest.mark.parametrize("by_script", [False, True])
def test_an_npc_enters_before_it_speaks_and_is_unmasked_in_so_many_words(open_room, by_script):
    gm, minji = open_room("free", "민지")
    chief = gm.create("extra.create", "교장", backstage=True)
    gm.do("character.mask", character=chief, mask="???")
    if by_script:
        gm.do("scene.create", title="옥상", lines=["교장: 왔군."])
        gm.do("scene.show", scene=(scene := gm.view()["scenes"][0]["id"]))
        gm.do("chat.read_out", script=scene, line=0)
    else:
        gm.do("chat.say", character=chief, text="왔군.")
    assert [event["type"] for event in minji.events()[-2:]] == ["character.revealed", "chat.said"]
    gm.do("character.mask", character=chief, unmask=True)
    assert "???의 정체는 교장이었어요." in re.sub("<[^>]+>", "", minji.get(minji.page).text)
