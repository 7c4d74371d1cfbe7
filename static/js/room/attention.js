// Being asked marks the tab's title, and may chime.
import { chime } from "../lib/chime.js";
import { when } from "../lib/events.js";
import { retitle } from "../lib/title.js";

let asked = questions();

function questions() {
  return [...document.querySelectorAll("#spotlight .prompt form[id]")].map((form) => form.id);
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
  document.getElementById(fresh).scrollIntoView({ block: "nearest" });
});

markTitle();
