from playwright.sync_api import expect

# What a screen reader is told of: text added inside a live region that is on, and is neither hidden nor busy.
LISTEN = """() => {
  window.announced = [];
  const region = '[role=log], [role=status], [role=alert], [aria-live]';
  const spoken = (node) => {
    const live = node.closest(region);
    return live && live.ariaLive !== 'off' && !node.closest('[aria-hidden=true], [aria-busy=true], [hidden]');
  };
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (spoken(target)) announced.push(...[...addedNodes].map((node) => node.textContent));
    }
  }).observe(document.body, { childList: true, subtree: true });
}"""


def test_a_new_line_is_announced_once_and_old_ones_are_not_read_again(open_room, open_tab):
    gm, minji = open_room("free", "민지")
    tab = open_tab(minji)
    tab.page.evaluate(LISTEN)
    gm.do("chat.say", text="바람이 분다.", narration=True)
    expect(tab.log).to_contain_text("바람이 분다.")
    tab.click("잡담")
    tab.click("메인")
    expect(tab.log).to_contain_text("바람이 분다.")
    expect(tab.log).not_to_have_attribute("aria-live", "off")
    gm.do("chat.say", text="문이 열린다.")
    expect(tab.log).to_contain_text("문이 열린다.")
    announced = "".join(tab.page.evaluate("announced"))
    assert (announced.count("바람이 분다."), announced.count("문이 열린다.")) == (1, 1)
