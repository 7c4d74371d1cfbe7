"""Each game's starter scenario, set out and run to its end in both languages."""

import re
from importlib import import_module

import pytest

from app.render.translator import LANGUAGES
from app.topics.chat.cues import cue_in
from app.topics.chat.scripts import SPOKEN, lines_of
from app.topics.practice.starter import starter_of
from rules.registry import GAMES
from tests.games.gag.player import comedian
from tests.support.client import Room

WITH_A_STARTER = [game for game in GAMES if game != "free"]
MAKERS = {"gag": "comedian", "juggernaut": "hero", "breach": "fated", "buddy": "overed"}
FIGHTS = {"gag": "gag.start_fight", "breach": "breach.start_drama", "buddy": "buddy.start_fight"}


def fight(gm, game, fighters):
    """Starts one, which is refused unless the foes' sheets are whole and they are free to take part, and ends it."""
    if game == "juggernaut":
        gm.do("juggernaut.start_fight")
        gm.do("juggernaut.end_fight")
    else:
        gm.do(FIGHTS[game], characters=fighters)
        gm.do(FIGHTS[game].replace("start", "end"), **({"winners": fighters[:1]} if game == "gag" else {}))


def run_to_the_end(gm, written, party):
    """Its scenes are the room's last, and the third has the fight."""
    for number, scene in enumerate(gm.view()["scenes"][-len(written.scenes) :], 1):
        gm.do("scene.show", scene=scene["id"])
        for line in range(len(lines_of(written.scenes[number - 1].script))):
            gm.do("chat.read_out", script=scene["id"], line=line)
        if number == 3:
            foes = [
                each["id"] for each in gm.view()["npcs"] if each["name"] in armed(written) and not each["backstage"]
            ]
            assert foes
            fight(gm, written.game, party + foes)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", WITH_A_STARTER)
def test_a_starter_is_hidden_until_it_is_run_and_runs_to_its_end(server, game, language):
    gm, *players = Room(server, game, "민지", "도윤")
    make = getattr(import_module(f"tests.games.{game}.player"), MAKERS[game])
    party = [make(player, f"주인공 {number}") for number, player in enumerate(players)]
    written = starter_of(game, language)
    gm.do("scenario.open_starter", language=language)
    assert gm.refused("scenario.open_starter") == "starter.already_set_out"
    early = players[0].everything_visible() + players[0].get(f"{gm.page}/panels/starter").text
    secrets = [each.name for each in (*written.npcs, *written.clues)] + [each.title for each in written.scenes]
    assert [secret for secret in secrets if secret in early] == []

    for slot, player in zip(("PC1", "PC2"), players, strict=True):
        gm.do("handout.assign", slot=slot, seat=player.id)
    assert [[event["slot"] for event in each.events("handout.assigned")] for each in players] == [["PC1"], ["PC2"]]
    gm.do("session.start")
    run_to_the_end(gm, written, party)
    gm.do("session.end")

    seen = players[0].everything_visible()
    assert [each.name for each in written.clues if each.name not in seen] == []
    assert written.handouts[0].secret in seen
    assert written.handouts[1].secret not in seen
    # A misspelt name or cue would be read out as it is written.
    narrated = [event["text"] for event in players[0].events("chat.said") if event["narration"]]
    assert [text for text in narrated if text.startswith("[") or is_meant_for_an_npc(text)] == []


def armed(scenario):
    return [npc.name for npc in scenario.npcs if npc.sheet]


def is_meant_for_an_npc(line):
    spoken = SPOKEN.fullmatch(line)
    return bool(spoken) and not spoken[1][-1].isdigit() and "." not in spoken[1]


@pytest.mark.parametrize("game", WITH_A_STARTER)
def test_both_languages_tell_the_same_scenario(game):
    def shape(scenario):
        scripts = [[bool(cue_in(line)) for line in lines_of(scene.script)] for scene in scenario.scenes]
        needs = [[finding.needs for finding in clue.findings] for clue in scenario.clues]
        numbers = [{key: n for key, n in (npc.sheet or {}).items() if isinstance(n, int)} for npc in scenario.npcs]
        return scripts, needs, numbers, [handout.slot for handout in scenario.handouts]

    assert shape(starter_of(game, "ko")) == shape(starter_of(game, "en"))


def test_the_gm_is_warned_of_a_namesake_and_only_the_starters_own_foe_is_fitted_to_the_party(open_room):
    gm = open_room("gag").gm
    assert "이미" not in gm.get(f"{gm.page}/panels/starter").text
    earlier = gm.create("gag.add_npc", "부장님", life=4, luck=5, grit=5, pool=3)
    offered = gm.get(f"{gm.page}/panels/starter").text
    assert "이 방에 이미 부장님이 있어요" in offered
    assert f"character?character={earlier}" in offered

    gm.do("scenario.open_starter")
    gm.do("session.start")
    assert "이미" not in gm.get(f"{gm.page}/panels/starter").text
    assert re.findall(r"명줄이 (\d+)인데", gm.get(f"{gm.page}/panels/fight").text) == ["12"]


def test_the_free_room_keeps_its_starter_scene(open_room):
    gm = open_room("free").gm
    assert gm.refused("scenario.open_starter") == "starter.none"
    assert "chat.say" in gm.get(f"{gm.page}/panels/starter").text


def test_the_spotlight_leads_a_gm_from_the_starter_through_its_scenes_to_a_fight_that_fits(open_room, open_tab):
    gm, minji = open_room("gag", "민지")
    tab = open_tab(gm)
    tab.click("시작 시나리오")
    tab.look("starter-offered")
    tab.click("이 방에 준비하기")
    tab.look("starter-set-out")
    tab.close_panel()
    for label in ("세션 1 시작", "첫 장면: 영하 12도", "메인 탭에 보내기"):
        tab.click(label, within=tab.spotlight)
    tab.look("starter-first-line")
    assert "칠백 원" in minji.events("chat.said")[0]["text"]
    assert "포장마차" not in minji.get(minji.page).text
    for label in ("그만 읽기", "다음 장면: 웃지 않는 포장마차"):
        tab.click(label, within=tab.spotlight)
    assert minji.view()["scene"]["title"] == "웃지 않는 포장마차"
    comedian(minji, "호구")
    tab.click("전투 시작")
    tab.click("7로 맞추기")
    assert [each["life"] for each in gm.view()["characters"] if each["name"] == "부장님"] == [7]
