// What is typed in a form outlives a reload, a closed panel, and a prompt that is interrupted and asked again.
import { announce, on, when } from "../lib/events.js";
import { recall, remember } from "../lib/storage.js";

const DRAFTED = "form[data-draft]:not([data-no-draft])";
const TYPED = "textarea[name], input[name]:not([type], [readonly], .by-hand)";
// Choices are kept only where a form asks, as a long sheet does: in a prompt, an old choice would be a wrong default.
const PICKED = "[data-draft-choices] :is(select, input[type=number])[name]";
const TICKED = "[data-draft-choices] input[type=checkbox][name]";
const restored = new WeakSet();

const keyOf = (form) => `draft:${location.pathname}:${form.dataset.draft}`;
const typedIn = (form) => [...form.querySelectorAll(TYPED)];
const usualOf = (box) => box.defaultValue ?? (box.querySelector("[selected]") ?? box.options[0])?.value;
const tickOf = (box) => `${box.name}=${box.value}`;

function save(form) {
  const changed = [
    ...typedIn(form).map((box, place) => [`${place}:${box.name}`, box.value, box.defaultValue]),
    ...[...form.querySelectorAll(PICKED)].map((box) => [box.name, box.value, usualOf(box)]),
    ...[...form.querySelectorAll(TICKED)].map((box) => [tickOf(box), box.checked, box.defaultChecked]),
  ];
  const draft = changed.filter(([, value, initial]) => value !== initial).map(([name, value]) => [name, value]);
  remember(keyOf(form), draft.length ? Object.fromEntries(draft) : null);
}

function restoreNewForms() {
  for (const form of document.querySelectorAll(DRAFTED)) {
    if (restored.has(form)) continue;
    restored.add(form);
    const draft = recall(keyOf(form), {});
    typedIn(form).forEach((box, place) => {
      if (`${place}:${box.name}` in draft) box.value = draft[`${place}:${box.name}`];
    });
    for (const box of form.querySelectorAll(PICKED)) if (box.name in draft) box.value = draft[box.name];
    // Before the ticks, so that a script can first draw the boxes that depend on what was typed.
    if (Object.keys(draft).length) announce("restored", { form });
    for (const box of form.querySelectorAll(TICKED)) if (tickOf(box) in draft) box.checked = draft[tickOf(box)];
  }
}

on("input", DRAFTED, save);
// On the window, so that it follows the listeners that answer one choice by changing another.
addEventListener("change", ({ target }) => target.form?.matches(`${DRAFTED}[data-draft-choices]`) && save(target.form));
new MutationObserver((changes) => changes.some(({ addedNodes }) => addedNodes.length) && restoreNewForms())
  .observe(document.body, { childList: true, subtree: true });
restoreNewForms();

// A `data-instant` form is emptied as it is sent, so the next line can be typed at once, and refilled if it is refused.
when("sent", ({ form }) => {
  if (form.matches("[data-instant]")) form.querySelector("textarea").value = "";
});

when("refused", ({ form, fields }) => {
  if (!form?.matches("[data-instant]")) return;
  const box = form.querySelector("textarea");
  box.value = [fields.get(box.name), box.value].filter(Boolean).join("\n");
  save(form);
});

when("accepted", ({ form }) => {
  form?.querySelectorAll(".by-hand").forEach((box) => (box.value = ""));
  if (!form?.matches(DRAFTED)) return;
  if (form.matches("[data-instant]")) return save(form);
  remember(keyOf(form), null);
  for (const box of typedIn(form)) if (!box.defaultValue) box.value = "";
});
