// Lends the composer to a form that has `ui.compose`, such as the prompt for a gag.
// The text lives in that form's hidden field, so it is that form's draft. Chat is put aside meanwhile, and never mixed in.
import { changed, fill, joined } from "../lib/boxes.js";
import { on, when } from "../lib/events.js";
import { room } from "../lib/room.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";

const KEY = `writing:${location.pathname}`;
const RECENT_LINES = 5;
// `/w gm …` or `S1d100`, typed out of habit, must not go out as a gag.
const LIKE_A_COMMAND = /^\s*(\/\p{L}|[sᄂ]\s?(\d*[dᄋ][\dx]|cc))/iu;
const composer = document.getElementById("composer");
const box = composer.elements.text;
const [bar, send] = ["writing", "send-writing"].map((id) => document.getElementById(id));
const [choices, status] = bar.children;
const usualLabel = box.placeholder;
// What the box is lent to, as {id, label, sends}, or null while it is for chat.
let current = null;
let chatText = "";
let usedLine = null;
// The prompts that the composer will not turn to by itself.
let passedOver = new Set();

const places = () => [...document.querySelectorAll("[data-compose]")];
const fieldOf = (place) => place.querySelector("textarea");
const idOf = (place) => place.closest("form").dataset.draft;
const placeWith = (id) => places().find((place) => idOf(place) === id);
const describe = (place) => ({ id: idOf(place), label: place.dataset.compose, sends: place.dataset.sends });
const isEager = (place) => !place.closest(".stand-in") && (place.dataset.eager ?? String(Boolean(place.closest(".prompt")))) === "true";

export const isWriting = () => current !== null;

function lend(to, text) {
  if (!current) chatText = box.value;
  current = to;
  composer.toggleAttribute("data-no-draft", to !== null);
  fill(box, text);
  draw();
}

// Text whose prompt has gone comes along, since it has nowhere else to stay.
const homeless = () => (current && !placeWith(current.id) ? box.value : "");

function writeFor(place) {
  if (current?.id === idOf(place)) return;
  lend(describe(place), joined(fieldOf(place).value, homeless()));
  changed(box);
}

export function backToChat() {
  if (!current) return;
  lend(null, joined(chatText, homeless()));
  changed(box);
}

function leave() {
  passedOver = new Set(places().map(idOf));
  backToChat();
}

const loosely = (name) => name.toLowerCase().replace(/\s/g, "");

// `Chief: …` as a description would give away a masked NPC's true name. It is listed as `mask (true name)`.
function isAnNpcsLine(text) {
  const name = loosely(text.match(/^(.+?):/)?.[1] ?? "");
  const listed = [...document.querySelectorAll("#voices [data-npc]")].map((option) => loosely(option.text));
  return listed.some((each) => each === name || each.startsWith(`${name}(`) || each.endsWith(`(${name})`));
}

// What to tell the writer of a text that belongs in chat.
const whyForChat = (text) => (LIKE_A_COMMAND.test(text) && bar.dataset.command) || (isAnNpcsLine(text) && bar.dataset.speech);

function moveToChat(text, why) {
  fill(box, "");
  changed(box);
  chatText = joined(text, chatText);
  leave();
  toast(why);
}

function focusOn(place) {
  writeFor(place);
  if (!box.offsetParent) document.querySelector("[data-show-pane=log]").click();
  box.focus();
}

// My latest line, if everyone heard it and it has only just been said.
function justSaid() {
  const recent = [...document.querySelectorAll('#lines > [data-tab="main"]')].slice(-RECENT_LINES);
  const line = recent.filter(({ dataset }) => dataset.by === room.dataset.seat).pop();
  const speech = line?.querySelector("[data-typed]:not(.whisper)");
  return speech?.dataset.typed && line.id !== usedLine ? { id: line.id, text: speech.dataset.typed } : null;
}

function drawChoices() {
  const open = places().filter((place) => isEager(place) || idOf(place) === current.id).map(describe);
  const lapsed = !placeWith(current.id);
  const buttons = (lapsed ? [current, ...open] : open).map(({ id, label }) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.dataset.writeFor = id;
    button.setAttribute("aria-pressed", id === current.id);
    button.toggleAttribute("data-lapsed", lapsed && id === current.id);
    return button;
  });
  // Left alone while they are the same, or a frame would take the focus from one.
  if (buttons.map((button) => button.outerHTML).join("") !== choices.innerHTML) choices.replaceChildren(...buttons);
}

function draw() {
  composer.classList.toggle("writing", isWriting());
  bar.hidden = send.hidden = !current;
  send.textContent = current?.sends ?? "";
  box.placeholder = current?.label ?? usualLabel;
  box.setAttribute("aria-label", box.placeholder);
  if (status.textContent !== (current?.label ?? "")) status.textContent = current?.label ?? "";
  if (current) drawChoices();
  const said = justSaid();
  for (const place of places()) {
    const isCurrent = idOf(place) === current?.id;
    const offered = said !== null && (isCurrent || isEager(place)) && !fieldOf(place).value;
    place.classList.toggle("current", isCurrent);
    place.classList.toggle("offers-line", offered);
    place.querySelector("[data-use-line]").hidden = !offered;
    place.querySelector("q").textContent = offered ? said.text : "";
  }
  remember(KEY, current && { ...current, text: box.value });
}

// Only an idle composer turns by itself: not in mid-line, mid-whisper, or away from the main tab.
function follow() {
  passedOver = new Set([...passedOver].filter(placeWith));
  const place = current && placeWith(current.id);
  if (place) {
    current = describe(place);
    fieldOf(place).value = box.value;
  } else if (current && !box.value.trim()) backToChat();
  if (!current) {
    const waiting = places().filter((each) => isEager(each) && !passedOver.has(idOf(each)));
    const { picture, reply_to: replyTo, tab } = composer.elements;
    const busy = box.value || picture.value || replyTo.value || composer.querySelector('[name="to[]"]') || tab.value !== "main";
    if (busy) waiting.forEach((each) => passedOver.add(idOf(each)));
    else if (waiting.length) writeFor(waiting[0]);
  }
  draw();
}

box.addEventListener("input", () => {
  const place = current && placeWith(current.id);
  if (place && fieldOf(place).value !== box.value) {
    fieldOf(place).value = box.value;
    changed(fieldOf(place));
  }
  if (current) draw();
});

// Another script has written in the field, as a rolled table does.
on("input", "[data-compose] textarea", (field) => {
  const isCurrent = idOf(field) === current?.id;
  if (isCurrent && field.value === box.value) return;
  if (isCurrent) fill(box, field.value);
  focusOn(field.closest("[data-compose]"));
});

on("click", "[data-write]", (button) => {
  focusOn(button.closest("form").querySelector("[data-compose]"));
  if (!button.dataset.write) return;
  const space = /\S$/.test(box.value.slice(0, box.selectionStart)) ? " " : "";
  box.setRangeText(space + button.dataset.write, box.selectionStart, box.selectionEnd, "end");
  changed(box);
});
on("click", "[data-write-for]", ({ dataset }) => placeWith(dataset.writeFor) && focusOn(placeWith(dataset.writeFor)));
on("click", "#back-to-chat", () => {
  leave();
  box.focus();
});
on("click", "[data-show-tab]", ({ dataset }) => dataset.showTab !== "main" && leave());

const submit = (form) => form.requestSubmit(form.querySelector("button[data-default]"));

on("click", "[data-use-line]", (button) => {
  const said = justSaid();
  usedLine = said.id;
  fieldOf(button.parentElement).value = said.text;
  submit(button.form);
});

// These two capture, so that they come before whatever would send the form.
on("submit", "#composer.writing", (_, event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  const place = placeWith(current.id);
  if (place) submit(fieldOf(place).form);
  else toast(bar.dataset.lapsed);
}, true);

let writesOn = false;
on("submit", "form", (form, event) => {
  const place = form.querySelector("[data-compose]");
  writesOn = Boolean(event.submitter?.matches("[data-write-on]"));
  if (!place) return;
  const text = fieldOf(place).value;
  const isMissing = !text.trim() && place.matches("[data-required]") && !event.submitter?.formNoValidate;
  const why = whyForChat(text.normalize("NFKC"));
  if (!isMissing && !why) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  focusOn(place);
  if (!isMissing) moveToChat(text, why);
}, true);

// The box is free at once, for what is said while the line is on its way.
when("sent", ({ form }) => {
  if (!form?.querySelector("[data-compose]")) return;
  passedOver.add(idOf(form));
  if (idOf(form) !== current?.id) return;
  if (writesOn) fill(box, "");
  else backToChat();
});

when("refused", ({ form, fields }) => {
  const place = form?.querySelector("[data-compose]");
  if (!place) return;
  const text = fields.get(fieldOf(place).name) ?? "";
  if (idOf(place) === current?.id) fill(box, joined(text, box.value));
  else if (!place.isConnected || !box.value) lend(describe(place), text);
  changed(box);
});

// Wait until drafts have been put back, and the other modules have set the tab and the whisper.
addEventListener("DOMContentLoaded", () => {
  const { text, ...kept } = recall(KEY, {});
  if (text) lend(kept, text);
  follow();
  when("frame", follow);
});
