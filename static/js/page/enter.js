// One Enter sends, with the last Korean syllable whole. Confirming a Japanese or Chinese candidate sends nothing.
import { on } from "../lib/events.js";

const BOX = "textarea[data-enter-sends]";
const ENDS_IN_HANGUL = /[ㄱ-ㅣ가-힣]$/;
let shifted = false;
let enterWhileComposing = false;
let fallback;

function send(box) {
  clearTimeout(fallback);
  if (box.value.trim()) box.form.requestSubmit();
}

on("keydown", BOX, (_, event) => {
  shifted = event.shiftKey;
  enterWhileComposing = event.isComposing && !shifted && ["Enter", "NumpadEnter"].includes(event.code);
});

// Key events differ on every platform while composing, but an Enter that the input method did not use asks for a new line.
on("beforeinput", BOX, (box, event) => {
  if (shifted || !["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
  event.preventDefault();
  send(box);
});

// Some Korean input methods swallow the Enter that ends a syllable.
on("compositionend", BOX, (box, event) => {
  if (enterWhileComposing && ENDS_IN_HANGUL.test(event.data)) fallback = setTimeout(() => send(box), 40);
  enterWhileComposing = false;
});

on("keyup", BOX, () => (shifted = false));
