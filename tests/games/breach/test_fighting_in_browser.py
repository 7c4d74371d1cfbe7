"""A fight, and the sheet's safeguards, as people meet them on a phone."""

import pytest
from playwright.sync_api import expect

from tests.games.breach.player import GUARD, fated
from tests.games.tabs import STILL, catch_up, press_first
from tests.support.tab import DESKTOP


def play_a_round(tabs, seat):
    """Each attacks once: fires any trigger, cheats nothing, keeps the first card, and ends the turn."""
    this_round, attacked = seat.view()["table"]["drama"]["round"], set()
    while (view := seat.view())["table"]["drama"]["round"] == this_round:
        acting = len(view["table"]["drama"]["acted"])
        on_turn = ".turn button" if acting in attacked else ".offer button.primary"
        if press_first(tabs, "[name=name]", ".standing button", "[name=card]", "[data-key=f]", on_turn) == on_turn:
            attacked.add(acting)


def test_three_rounds_with_conditions_and_triggers_in_which_nobody_types_a_number(open_room, open_tab):
    master, player = open_room("breach", "민지", brisk=True, table_dice=False)
    # Whatever comes but the black joker, her blow fires a trigger; and neither side can fall in three rounds.
    wounding = {"skill": "pistol", "when": "always", "damage": 1, "condition": "poison", "draw": 1}
    triggers = [{"name": f"독탄 {suit}", "suit": suit, **wounding} for suit in "HSCD"]
    clara = fated(player, triggers=triggers, skills={"pistol": 5, "toughness": 5})
    golem = master.create("breach.add_npc", "골렘", **GUARD | {"wounds": 99, "initiative": 0, "damage": [0, 0, 0]})
    master.do("session.start")
    gm, minji = tabs = open_tab(master, size=DESKTOP, **STILL), open_tab(player, **STILL)

    gm.click("상태", gm.card("클라라"))
    for label in ("빠름", "출혈", "화상", "화상", "화상 줄이기", "중독", "중독: 없애기"):
        gm.click(label)
    expect(gm.card("클라라").locator(".statuses")).to_have_text("빠름 출혈 1 화상 1")
    gm.look("breach-conditions")
    gm.close_panel()
    gm.click("상태", gm.card("골렘"))
    gm.click("느림")
    gm.close_panel()
    gm.click("극적 시간대 시작")
    gm.click("선제권 뒤집기")

    expect(minji.spotlight.locator(".turn")).to_contain_text("3 AP")
    expect(minji.spotlight.locator(".initiative")).to_contain_text("출혈 1")
    minji.look("breach-turn-with-conditions")
    minji.spotlight.get_by_text("다른 행동").click()
    minji.look("breach-other-actions")
    minji.click("집중")
    minji.click("클라라의 행동")
    minji.say("기둥 뒤로 몸을 날린다")
    expect(gm.log).to_contain_text("1 AP 클라라 기둥 뒤로 몸을 날린다")
    for _ in range(3):
        play_a_round(tabs, master)
    catch_up(tabs)
    for tab in tabs:
        tab.look("breach-third-round")

    for line in (
        "(집중 +1)",
        "골렘의 차례 · −1 AP",
        "화상 끝",
        "피해 +1 · 상대에게 중독 1",
        "출혈 3 → 4",
        "중독 골렘 체력 −",
    ):
        expect(minji.log).to_contain_text(line)
    assert (player.sheet(clara)["wounds"], player.sheet(clara)["hand_size"]) == (8, 5)
    assert master.sheet(golem)["wounds"] < 99
    gm.click("극적 시간대 끝내기")
    expect(minji.log).to_contain_text("출혈 끝")


@pytest.fixture
def table(open_room):
    gm, minji = open_room("breach", "민지", table_dice=True, brisk=False, published_wounds=True)
    clara = fated(minji, skills={"pistol": 5})
    gm.do("session.start", cards=["9S", "4H", "2C"])
    return gm, minji, clara


def test_a_target_is_kept_and_calling_off_says_what_it_does(table, open_tab):
    master, player, clara = table
    guard, dog = (master.create("breach.add_npc", name, **GUARD) for name in ("경비병", "들개"))
    master.do("breach.start_drama", characters=[clara, guard, dog], cards=["QD"])
    gm, minji = open_tab(master), open_tab(player)
    minji.spotlight.get_by_label("들개").check()
    minji.click("권총")
    gm.show("cast")
    gm.click("듀얼 요청", gm.card("클라라"))
    expect(gm.panel).to_contain_text("클라라는 이미 듀얼 중이에요.")
    expect(gm.panel.locator("form[hx-post]")).to_have_count(0)
    gm.close_panel()
    gm.show("log")
    gm.spotlight.locator(".waiting > summary").click()
    gm.click("공격을 무르고 AP 돌려주기")
    expect(minji.spotlight.locator(".turn")).to_contain_text("2 AP")
    expect(minji.spotlight.locator("[name=target]:checked")).to_have_value(dog)

    minji.click("권총")
    player.do("breach.flip", cards=["KH"])
    player.do("breach.flip", cards=["2D"])
    expect(minji.spotlight).to_contain_text("운명을 속일까요?")
    minji.look("breach-cheat-damage")
    minji.click("스페이드 9")
    expect(minji.spotlight.locator("[name=target]:checked")).to_have_value(dog)
    catch_up([gm, minji])
    gm.spotlight.locator(".waiting > summary").click()
    gm.click("극적 시간대 끝내기", gm.spotlight)
    expect(minji.log).to_contain_text("서술적 시간대")


def test_a_weapon_is_replaced_only_when_asked_and_growth_is_proposed_and_never_lowers(table, open_tab):
    master, player, clara = table
    gm, minji = open_tab(master), open_tab(player)
    minji.click("체력 4/4")
    minji.panel.get_by_text("무기 적기").click()
    minji.panel.locator("[name='weapon.name']:visible").fill("권총")
    minji.click("무기 저장")
    expect(minji.panel.get_by_role("alert")).to_contain_text("바꿔 쓸까요?")
    assert player.sheet(clara)["weapons"][0]["damage"] == [2, 3, 5]
    minji.panel.get_by_role("checkbox", name="바꿔 쓰기").check()
    minji.click("무기 저장")
    assert player.sheet(clara)["weapons"][0]["damage"] == [2, 3, 4]
    minji.panel.get_by_text("트리거 적기").click()
    minji.panel.get_by_label("거는 상태").last.scroll_into_view_if_needed()
    minji.look("breach-trigger-form")

    minji.click("성장")
    minji.click("기교 2 → 3")
    minji.look("breach-propose")
    expect(gm.spotlight).to_contain_text("기교 2 → 3")
    gm.look("breach-proposal")
    gm.click("승인", gm.spotlight)
    gm.show("cast")
    gm.click("시트", gm.card("클라라"))
    gm.click("성장")
    gm.panel.get_by_label("다른 스킬").fill("권총")
    gm.click("가르치기")
    expect(gm.panel.get_by_role("alert")).to_contain_text("이미 5랭크예요")
    assert (player.sheet(clara)["skills"], player.sheet(clara)["aspects"]["grace"]) == ({"pistol": 5}, 3)


def test_a_suit_is_required_and_a_critical_comes_from_the_gms_own_table(table, open_tab):
    master, player, clara = table
    guard = master.create("breach.add_npc", "경비병", **GUARD | {"damage": [5, 5, 5], "willpower": 7})
    gm = open_tab(master)
    gm.click("듀얼: 클라라")
    gm.panel.get_by_text("필요한 문양과").click()
    gm.panel.get_by_label("까마귀").check()
    gm.panel.get_by_label("목표 수치로 쓸 값").select_option(guard)
    expect(gm.panel.locator(".answer")).to_contain_text("15%")
    gm.look("breach-call-suit")
    gm.click("요청하기")
    player.do("breach.flip", cards=["KH"])
    expect(gm.spotlight).to_contain_text("차이 6 · 문양이 달라요")
    player.do("breach.accept")

    gm.click("메뉴")
    gm.click("치명상 표")
    expect(gm.panel).to_contain_text("운명이 마지막 카드를")
    gm.look("breach-criticals")
    saved = "합계,효과,상태,수치\r\n1,모자가 날아간다,민머리,\r\n".encode("cp949")
    gm.panel.get_by_label("파일 고르기").set_input_files({"name": "표.csv", "mimeType": "text/csv", "buffer": saved})
    expect(gm.panel.get_by_label("이름")).to_have_value("표")
    gm.click("표 불러오기")
    master.do("breach.start_drama", characters=[clara, guard], cards=["AD"])
    master.do("breach.attack", character=guard, target=clara)
    for card in ("BJ", "3H", "4D", "2D"):
        player.do("breach.flip", cards=[card])
    for line in ("남은 체력 -1", "모자가 날아간다", "민머리", "의식 유지 듀얼", "쓰러짐"):
        expect(gm.log).to_contain_text(line)
    gm.look("breach-critical")


def test_a_gm_who_plays_for_an_absent_player_unfolds_their_steps_once(open_room, open_tab):
    master, player = open_room("breach", "민지")
    clara = fated(player)
    master.do("session.start")
    gm = open_tab(master, size=DESKTOP, **STILL)
    step = gm.spotlight.locator("details.waiting")

    def call_again():
        for each in master.view()["waiting"]:
            master.do("step.cancel", step=each["step"])
        seq = master.do("breach.call", character=clara, target=10, aspect="grace")["seq"]
        gm.page.locator(f'#room[data-seq="{seq}"]').wait_for()

    call_again()
    step.get_by_text("진행 관리").click()
    expect(step).to_contain_text("민지 대신 답하기")
    call_again()
    expect(step.get_by_role("button", name="뒤집기")).to_be_in_viewport()

    step.get_by_text("진행 관리").click()
    gm.say("접어 둘게요")
    call_again()
    expect(step).not_to_have_attribute("open", "")
