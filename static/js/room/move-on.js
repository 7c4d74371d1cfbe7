// A GM seldom answers for someone else, so those forms are fetched when they are first unfolded, and kept fresh from then on.
import { on, when } from "../lib/events.js";
import { PanelPlace } from "../lib/panels.js";

const places = new WeakMap();
// The absent people whose step the GM last unfolded. Their next steps unfold by themselves, until the GM folds one.
let standingInFor;

on("toggle", "details.waiting", async (details) => {
  standingInFor = details.open && details.dataset.absent;
  if (!details.open) return;
  const body = details.querySelector("[data-folded-panel]");
  if (!places.has(body)) places.set(body, new PanelPlace(body, { onGone() {} }));
  places.get(body).showing = body.dataset.foldedPanel;
  await places.get(body).refresh();
  details.scrollIntoView({ block: "nearest" });
}, true);

when("frame", ({ changed }) => {
  if (!changed) return;
  // Unfolding scrolls, which would take the GM's own question out of sight.
  const mayUnfold = standingInFor && !document.querySelector("[data-asking]");
  for (const body of document.querySelectorAll("[data-folded-panel]")) {
    const details = body.parentElement;
    if (places.has(body)) places.get(body).refresh();
    else if (mayUnfold && details.dataset.absent === standingInFor) details.open = true;
  }
});
