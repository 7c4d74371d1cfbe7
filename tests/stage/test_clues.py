import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Room

OVERED = {"body": 3, "sense": 2, "mind": 1, "social": 2, "base_encroachment": 32, "impulse": "release"}
COMEDIAN = {
    "mind": 7,
    "skill": 6,
    "body": 6,
    "mapping": {"life": "body", "luck": "mind", "grit": "skill"},
    "secret": {"cost": 2, "phrase": "잔상입니다", "effect": "strike"},
}


def a_clue(gm, *needs):
    findings = [{"needs": each, "text": f"비밀{number}"} for number, each in enumerate(needs, 1)]
    gm.do("clue.create", name="젖은 발자국", check="탐문", findings=findings)
    return gm.view()["clues"][-1]["id"]


def known(seat):
    seen = seat.everything_visible() + seat.get(f"{seat.page}/panels/handouts").text
    return [number for number in range(1, 5) if f"비밀{number}" in seen]


def spotlight(seat):
    return re.search(r'<section id="spotlight".*?</section>', seat.get(seat.page).text, re.DOTALL)[0]


def gag_check(gm, minji, hero):
    gm.do("gag.call", character=hero, stat="mind", quota=1)
    minji.do("gag.perform", text="킹콩.")
    gm.do("gag.score", points=2)
    minji.do("gag.roll", dice=[2, 3])


def juggernaut_check(gm, minji, hero):
    gm.do("juggernaut.call", character=hero, difficulty=5)
    minji.do("juggernaut.roll", backgrounds=["탐정"], dice=[1, 6, 7])


def breach_check(gm, minji, hero):
    gm.do("breach.call", character=hero, aspect="grace", target=5)
    minji.do("breach.flip", cards=["9S"])
    if minji.prompt("breach.accept"):
        minji.do("breach.accept")


# How to make a character, and a successful check of its with the value that it comes to.
GAMES = {
    "gag": (COMEDIAN, gag_check, 2),
    "juggernaut": (
        {"backgrounds": [{"text": "탐정", "points": 2}, {"text": "요리사", "points": 1}]},
        juggernaut_check,
        2,
    ),
    "breach": ({"twist": ["S", "H", "D", "C"]}, breach_check, 9),
    "buddy": (
        OVERED,
        lambda _, minji, hero: minji.do("buddy.check", character=hero, skill="will", difficulty=5, dice=[8]),
        8,
    ),
    "free": ({}, lambda _, minji, hero: minji.do("chat.say", text="2d6>=5", dice=[3, 4]), 7),
}


def investigating(server, game, *needs):
    gm, minji = Room(server, game, "민지", table_dice=True)
    hero, clue = minji.create(f"{game}.create", "호구", **GAMES[game][0]), a_clue(gm, *needs)
    gm.do("session.start")
    gm.do("clue.open", clue=clue)
    minji.do("clue.investigate", clue=clue, character=hero)
    return gm, minji, hero


@pytest.mark.parametrize("game", GAMES)
def test_the_next_check_finds_what_its_result_reaches(server, game):
    _, check, value = GAMES[game]
    gm, minji, hero = investigating(server, game, None, value, value + 1)
    assert known(minji) == []
    check(gm, minji, hero)
    assert known(minji) == [1, 2]
    (clue,) = minji.view()["clues"]
    assert (clue["solved"], clue["investigators"]) == (False, [])

    gm.do("clue.reveal", clue=clue["id"])
    assert known(minji) == [1, 2, 3]
    assert gm.refused("clue.reveal", clue=clue["id"]) == "clue.nothing_left"


@pytest.mark.parametrize("game", ["gag", "juggernaut", "breach"])
def test_the_spotlight_offers_a_player_the_open_clues_and_the_gm_their_check(server, game):
    gm, minji, hero = investigating(server, game, None)
    asked, calls = "다음 판정으로 조사해요", re.compile(f'data-panel="call\\?character={hero}[^>]*>조사 판정 걸기')
    assert calls.search(spotlight(gm))
    assert asked in spotlight(minji)
    assert not calls.search(spotlight(minji))
    minji.do("clue.investigate", character=hero)
    assert asked not in spotlight(gm)
    assert "단서 1개 조사" in spotlight(minji)
    gm.do("clue.reveal", clue=gm.view()["clues"][0]["id"])
    assert 'data-panel="clues"' not in spotlight(minji)


def test_a_double_cross_player_rolls_a_clues_check_in_one_tap(server, open_tab):
    gm, minji, hero = investigating(server, "buddy", None)
    gm.do("buddy.set_phase", phase="middle")
    gm.do("buddy.new_scene", characters=[hero], entry_roll=False)
    assert 'data-panel="check?' in spotlight(minji)
    gm.do(
        "clue.edit",
        clue=gm.view()["clues"][0]["id"],
        name="발자국",
        check="〈의지〉 난이도 6",
        findings=[{"text": "비밀1"}],
    )
    assert "다음 판정으로 조사해요" in spotlight(gm)
    assert "의지 굴리기" not in spotlight(gm)

    tab = open_tab(minji)
    expect(tab.spotlight).to_contain_text("단서 1개 조사")
    tab.look("buddy-clue")
    roll, faces = tab.spotlight.get_by_role("button", name="의지 굴리기 1DX"), tab.spotlight.locator(".by-hand")
    faces.fill("10")
    roll.click()
    expect(tab.page.get_by_text("1개를 더 굴려서").first).to_be_visible()
    expect(faces).to_have_value("10")
    tab.look("buddy-clue-critical")
    faces.fill("10 3")
    roll.click()
    expect(roll).to_be_hidden()
    (checked,) = gm.events("buddy.checked")
    assert (checked["outcome"]["total"], checked["outcome"]["difficulty"]) == (13, 6)
    assert known(minji) == [1]


@pytest.mark.parametrize(
    ("game", "check", "chosen"),
    [
        ("gag", "기 판정, 할당량 2", ['value="skill" checked', 'name="quota" value="2"']),
        ("gag", "알아서 inf 999", ['value="mind" checked', 'name="quota" value="3"']),
        ("juggernaut", "난이도 9", ['value="9" checked', 'value="젖은 발자국"']),
    ],
)
def test_the_form_for_a_clues_check_is_filled_in_from_the_clue(server, game, check, chosen):
    gm, _, _ = investigating(server, game, None)
    gm.do("clue.edit", clue=gm.view()["clues"][0]["id"], name="젖은 발자국", check=check, findings=[{"text": "비밀"}])
    address = html.unescape(re.search(r'data-panel="([^"]+)"[^>]*>조사 판정 걸기', spotlight(gm))[1])
    form = gm.get(f"{gm.page}/panels/{address}").text
    assert [each for each in chosen if each not in form] == []


def test_a_check_that_falls_short_finds_nothing_and_the_next_is_not_for_the_clue(server):
    _, minji, _ = investigating(server, "free", None)
    minji.do("chat.say", text="C(99)")
    minji.do("chat.say", text="2d6>=9", dice=[1, 1])
    minji.do("chat.say", text="2d6>=9", dice=[6, 6])
    assert [event["texts"] for event in minji.events("clue.found")] == [[]]


def test_a_gag_attack_neither_finds_a_clue_nor_uses_up_the_looking(server):
    gm, minji, hero = investigating(server, "gag", None)
    foe = gm.create("gag.add_npc", "경비", life=9, luck=5, grit=5, pool=1)
    gm.do("gag.start_fight", characters=[hero, foe], dice=[1, 9])
    minji.do("gag.attack", character=hero, target=foe, text="킹콩.")
    gm.do("gag.score", points=2)
    minji.do("gag.roll", dice=[2, 3])
    gm.do("gag.roll", dice=[9])
    assert gm.events("gag.judged")[-1]["outcome"]["success"]
    assert (known(minji), [who["id"] for who in gm.view()["clues"][0]["investigators"]]) == ([], [hero])


def test_undoing_the_check_closes_the_clue_again(server):
    gm, minji, hero = investigating(server, "buddy", 8)
    GAMES["buddy"][1](gm, minji, hero)
    gm.do("room.undo", seq=gm.view()["undoable"])
    (clue,) = minji.view()["clues"]
    assert (clue["findings"][0]["text"], [each["id"] for each in clue["investigators"]]) == ("", [hero])


def test_a_clue_off_the_board_is_unknown_and_an_edit_reveals_nothing(open_room):
    gm, minji = open_room("free", "민지")
    hero, clue = minji.create("free.create", "호구"), a_clue(gm, None, 5)
    assert "발자국" not in minji.everything_visible()
    assert minji.refused("clue.investigate", clue=clue, character=hero) == "clue.unknown"
    gm.do("clue.reveal", clue=clue, finding=0)
    gm.do("clue.edit", clue=clue, name="발자국", findings=[{"text": "비밀3"}, {"text": "비밀1"}])
    assert [each["text"] for each in minji.view()["clues"][0]["findings"]] == ["", "비밀1"]


def test_reacting_to_an_undone_find_does_not_undo_it_again(server):
    gm, minji, hero = investigating(server, "buddy", 8)
    GAMES["buddy"][1](gm, minji, hero)
    gm.do("room.undo", seq=gm.view()["undoable"])
    gm.do("clue.reveal", clue=gm.view()["clues"][0]["id"])
    minji.do("chat.react", line=minji.events("clue.found")[0]["seq"], kind="sad")
    assert minji.view()["clues"][0]["solved"]
