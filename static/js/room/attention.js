// Being asked marks the tab's title, and may chime.
import { chime } from "../lib/chime.js";
import { when } from "../lib/events.js";
import { retitle } from "../lib/title.js";

let asked = questions();

function questions() {
  return [...document.querySelectorAll("#spotlight .prompt form[id]")].map((form) => form.id);
}

function bringIntoSight(question) {
  document.getElementById(question)?.scrollIntoView({ block: "nearest" });
}

function markTitle() {
  retitle({ asked: asked.length > 0 });
}

when("frame", () => {
  const fresh = questions().find((id) => !asked.includes(id));
  asked = questions();
  markTitle();
  if (!fresh) return;
  chime();
  bringIntoSight(fresh);
});

// A keyboard that opens may leave the spotlight too short for both the play and the question.
new ResizeObserver(() => document.activeElement.closest(".now") || bringIntoSight(asked[0])).observe(document.getElementById("room"));
markTitle();
