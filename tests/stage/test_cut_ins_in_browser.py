"""Cut-ins and music, as a GM on a desktop, a player on a phone and a stream see and hear them."""

from playwright.sync_api import expect

from tests.stage.test_reading_files import m4a
from tests.stage.test_stage_only import stage_address
from tests.support.media import animation, as_file, landscape, sound, upload
from tests.support.tab import DESKTOP

# Counts what is synthesised, and notes whether each context was made in a gesture.
LISTEN = """
  window.voices = 0;
  window.madeInAGesture = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { voices++; start.call(this, at); };
  window.AudioContext = class extends AudioContext {
    constructor() { super(); madeInAGesture.push(Boolean(window.event?.isTrusted && window.event instanceof UIEvent)); }
  };
"""
PEAKS = """async () => {
  const version = document.getElementById("room").dataset.version;
  const { SOUNDS, synthesise } = await import(`/static/${version}/js/lib/sounds.js`);
  return Promise.all(Object.keys(SOUNDS).map(async (name) => {
    const context = new OfflineAudioContext(1, 22050 * 3, 22050);
    synthesise(context, name, context.destination);
    const levels = (await context.startRendering()).getChannelData(0);
    return levels.reduce((peak, level) => Math.max(peak, Math.abs(level)));
  }));
}"""


def test_a_cut_in_is_made_played_seen_heard_and_muted(server, open_room, open_tab):
    seats = open_room("gag", "민지")
    seats.gm.do("cut_in.create", name="노을", picture=upload(seats.gm, "picture", landscape()), moment="scene")
    gm, minji, obs = open_tab(seats.gm, size=DESKTOP), open_tab(), open_tab(size=DESKTOP)
    minji.page.add_init_script(LISTEN)
    minji.enter(seats.seats[1]).composer.click()
    obs.page.goto(server.url + stage_address(seats.gm))
    obs.connected()
    gm.click("컷인")
    gm.click("새 컷인")
    gm.panel.get_by_role("textbox", name="이름").fill("이의 있음!")
    picture, noise = gm.panel.locator("[type=file]").all()
    picture.set_input_files(as_file("이의.gif", animation(durations=(1000, 3000), size=(320, 180))))
    with gm.unable_to_play_sound():
        noise.set_input_files(as_file("머리만.m4a", m4a()))
        expect(gm.panel.get_by_role("alert")).to_contain_text("재생되지 않는")
    noise.set_input_files(as_file("탕.wav", sound(20)))
    expect(gm.panel.locator("audio")).to_have_js_property("duration", 20)
    expect(by_line := gm.panel.get_by_label("채팅이 이 이름으로 끝나면")).not_to_be_checked()
    by_line.check()
    gm.look("cut-in-form")
    gm.click("저장")
    expect(gm.panel.locator(".scene-card img")).to_have_count(2)
    gm.look("cut-in-board")
    gm.click("두둥탁")
    minji.page.wait_for_function("() => voices === 2")
    assert minji.page.evaluate("madeInAGesture") == [True]
    assert all(0.1 < peak < 1.6 for peak in minji.page.evaluate(PEAKS))
    voices = minji.page.evaluate("voices")
    gm.close_panel()

    minji.say("잠깐, 이의 있음!")
    for tab in (minji, obs, gm):
        expect(tab.page.locator("#moments .cut-in img")).to_have_js_property("naturalWidth", 320)
    expect(minji.page.locator("#cut-in-sound")).to_have_js_property("paused", False)
    expect(minji.composer).to_be_focused()

    for label in ("메뉴", "내 설정"):
        minji.click(label)
    minji.panel.get_by_label("컷인과 효과음").uncheck()
    expect(minji.page.locator("#cut-in-sound")).to_have_js_property("paused", True)
    minji.close_panel()
    seats.gm.do("cut_in.sound", built_in="gong")
    seats.gm.do("scene.show", title="옥상")
    expect(minji.page.locator("#moments .cut-in img")).to_have_js_property("naturalWidth", 1600)
    for tab in (minji, gm):
        tab.look("cut-in")
    expect(minji.page.locator("#moments .title-card")).to_be_visible()
    assert minji.page.evaluate("voices") == voices


def test_music_is_changed_from_the_board_and_says_so_if_it_will_not_play(open_room, open_tab):
    gm = open_tab(open_room("free").gm)
    gm.show("stage")
    gm.click("컷인")
    for name, content in (("전투.wav", sound(3)), ("머리만.m4a", m4a())):
        gm.panel.locator("[type=file]").set_input_files(as_file(name, content))
        expect(gm.panel.locator(".tunes")).to_contain_text(name[:-4])
    gm.click("전투")
    expect(gm.page.locator("#music audio")).to_have_js_property("duration", 3)
    expect(gm.panel.get_by_role("button", name="전투")).to_have_attribute("aria-pressed", "true")
    gm.look("music-board")
    with gm.unable_to_play_sound():
        gm.click("머리만")
        expect(gm.page.locator("#toast")).to_contain_text("음악을 재생하지 못했어요")
    gm.close_panel()
    gm.look("music-stage")
    gm.click("컷인")
    gm.click("음악 없이")
    expect(gm.page.locator("#music")).to_be_hidden()
