"""A prompt's text is written in the composer. The gag of a Gag check stands for them all."""

import pytest
from playwright.sync_api import expect

from tests.games.gag.player import comedian
from tests.games.juggernaut.player import hero


@pytest.fixture
def table(open_room):
    gm, minji, doyun = open_room("gag", "민지", "도윤")
    hogu = comedian(minji, "호구")
    gm.do("session.start")
    return gm, minji, doyun, lambda: gm.do("gag.call", character=hogu, stat="mind", quota=1)


def texts(seat, kind):
    return [event["text"] for event in seat.events(kind)]


def test_an_idle_composer_turns_to_the_gag_and_back_to_chat_in_one_tap(table, open_tab):
    gm, minji, _, call = table
    tab = open_tab(minji)
    writing = tab.page.locator("#writing")
    call()
    expect(writing).to_be_visible()
    expect(tab.page.get_by_role("textbox")).to_have_count(1)
    tab.composer.fill("왕이 넘어지면")
    tab.look("writing-a-gag")
    tab.click("채팅으로")
    tab.say("잠깐만, 생각 중")
    tab.look("gag-put-aside")
    tab.spotlight.locator("[data-write]").click()
    tab.page.reload()
    expect(tab.connected().composer).to_have_value("왕이 넘어지면")
    tab.composer.fill("/w gm 개그가 생각이 안 나요")
    tab.composer.press("Enter")
    expect(writing).to_be_hidden()
    expect(tab.composer).to_have_value("/w gm 개그가 생각이 안 나요")
    tab.composer.fill("")
    tab.spotlight.locator("[data-write]").click()
    tab.say("왕이 넘어지면? 킹콩.")
    expect(writing).to_be_hidden()
    expect(tab.composer).to_have_value("")
    assert (texts(gm, "chat.said"), texts(gm, "gag.performed")) == (["잠깐만, 생각 중"], ["왕이 넘어지면? 킹콩."])


def test_chat_and_whispers_become_a_gag_only_when_asked_to(table, open_tab):
    gm, minji, _, call = table
    tab = open_tab(minji)
    writing, use_line = tab.page.locator("#writing"), tab.spotlight.locator("[data-use-line]")
    tab.click("귓속말")
    tab.page.locator("#listeners").get_by_label("도윤").check()
    call()
    expect(tab.spotlight.locator("[data-write]")).to_be_visible()
    tab.say("비밀인데")
    expect(use_line).to_be_hidden()
    tab.click("귓속말 그만두기")

    tab.spotlight.locator("[data-write]").click()
    tab.composer.fill("쓰다 만 개그")
    gm.do("step.cancel", step=minji.prompt("gag.perform")["step"])
    expect(writing.locator("[data-lapsed]")).to_be_visible()
    tab.composer.press("Enter")
    expect(tab.page.locator("#toast")).to_contain_text("쓴 글은 그대로")
    tab.click("채팅으로")
    expect(tab.composer).to_have_value("쓰다 만 개그")

    call()
    expect(tab.spotlight.locator("[data-write]")).to_be_visible()
    expect(writing).to_be_hidden()
    tab.say("킹콩.")
    tab.sending(use_line.click)
    assert (texts(gm, "chat.said"), texts(gm, "gag.performed")) == (["킹콩."], ["킹콩."])


def test_an_npcs_line_typed_into_a_description_goes_to_chat_and_keeps_its_mask(open_room, open_tab):
    gm, minji = open_room("juggernaut", "민지", table_dice=True)
    pc, villain = hero(minji), gm.create("extra.create", "흑막 교장")
    gm.do("character.mask", character=villain, mask="???")
    gm.do("session.start")
    tab = open_tab(gm)
    gm.do("juggernaut.call", character=pc, difficulty=5)
    minji.do("juggernaut.roll", dice=[9])
    expect(tab.page.locator("#writing")).to_be_visible()
    tab.composer.fill("흑막교장: 크윽!")
    tab.composer.press("Enter")
    expect(tab.page.locator("#toast")).to_contain_text("NPC의 대사 같아서")
    tab.sending(lambda: tab.composer.press("Enter"))
    assert [(each["character"]["name"], each["text"]) for each in minji.events("chat.said")] == [("???", "크윽!")]
    assert gm.prompt("juggernaut.narrate")
