// A new portrait shows in every avatar at once, in old lines too, with nothing drawn again.
import { when } from "../lib/events.js";

const page = document.body.style;
let shown;

function showPortraits() {
  const { style } = document.getElementById("portraits");
  if (style.cssText === shown) return;
  shown = style.cssText;
  for (const name of [...page]) if (/^--(face|figure)-/.test(name)) page.removeProperty(name);
  for (const name of style) page.setProperty(name, style.getPropertyValue(name));
}

when("frame", showPortraits);
showPortraits();
