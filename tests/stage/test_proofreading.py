"""A script's slips are shown to the GM before the players hear them."""

import pytest
from playwright.sync_api import expect

from app.render.translator import LANGUAGES
from tests.practice.test_starters import WITH_A_STARTER
from tests.stage.test_scenes import prepare, read_out
from tests.support.media import upload

HEADING = "대본에서 확인해 주세요"


@pytest.fixture
def room(open_room):
    room = open_room("free", "민지")
    chief = room.gm.create("extra.create", "흑막 교장", backstage=True)
    room.gm.do("character.mask", character=chief, mask="???")
    room.gm.do("portrait.set", character=chief, expression="웃음", upload=upload(room.gm, "portrait"))
    return room


def after_saving(seat, scene):
    return seat.get(f"{seat.page}/panels/scenes", saved=scene).text


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("흑막 교감: 왔군.", "“흑막 교감”에 해당하는 인물이 없어서"),
        ("흑막 교장: 왔군. @울음", "“울음” 표정이 없어서"),
        *(
            (f"[{kind}: 없는 것]", "“없는 것”에 해당하는 것이")
            for kind in ("등장", "핸드아웃", "단서", "컷인", "음악", "장면")
        ),
    ],
)
def test_a_slip_is_shown_on_saving_and_before_it_is_sent_to_the_gm_alone(room, line, doubt):
    gm, minji = room
    scene = prepare(gm, "옥상", lines=["바람이 분다.", line])
    assert doubt in after_saving(gm, scene)
    gm.do("scene.show", scene=scene)
    assert doubt not in gm.get(gm.page).text
    read_out(gm)
    assert doubt in gm.get(gm.page).text
    assert doubt not in minji.get(minji.page).text + after_saving(minji, scene)


def test_sound_lines_raise_no_doubt(room):
    gm = room.gm
    gm.do("handout.create", title="쪽지", draft=True)
    gm.do("clue.create", name="발자국", findings=[{"text": "젖었다"}])
    gm.do("cut_in.create", name="Bang", built_in="impact")
    spoken = [
        "흑막교장: 왔군. @웃음",
        "???: 누구게",
        "시계는 11:40을 가리킨다.",
        "문이 열린다. 쪽지에는: 도망쳐",
        "[효과음]",
    ]
    cues = [
        "[등장: 흑막 교장]",
        "[핸드아웃: 쪽지]",
        "[단서: 발자국]",
        "[컷인: bang]",
        "[음악]",
        "[다음 장면]",
        "[장면: 옥상]",
    ]
    assert HEADING not in after_saving(gm, prepare(gm, "옥상", lines=spoken + cues))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", WITH_A_STARTER)
def test_no_starter_raises_a_doubt(open_room, game, language):
    gm = open_room(game).gm
    gm.do("scenario.open_starter", language=language)
    assert [scene["title"] for scene in gm.view()["scenes"] if HEADING in after_saving(gm, scene["id"])] == []


def test_saving_a_new_scene_points_to_its_slip_and_mending_it_clears_that(room, open_tab):
    tab = open_tab(room.gm)
    for label in ("메뉴", "장면", "새 장면"):
        tab.click(label)
    tab.panel.get_by_label("제목", exact=True).fill("옥상")
    tab.panel.get_by_label("대본").fill("흑막 교감: 왔군.\n[핸드아웃: 쪽지]")
    tab.click("저장")
    expect(tab.panel.get_by_role("status")).to_contain_text(HEADING)
    tab.look("script-doubts")
    tab.click("고치기")
    tab.panel.get_by_label("대본").fill("흑막 교장: 왔군.")
    tab.click("저장")
    expect(tab.panel.locator(".scene-card")).to_have_count(1)
    expect(tab.panel).not_to_contain_text(HEADING)
