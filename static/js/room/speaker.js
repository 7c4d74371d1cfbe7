// The latest line that was spoken aloud stands on the stage. It is read from the log, so edits and deletions follow.
import { when } from "../lib/events.js";

const [figure, spoken] = ["figure", "spoken"].map((id) => document.getElementById(id));
let shown;

function latest() {
  const found = document.querySelectorAll('#lines > [data-tab="main"]:not(.undone) :is([data-aloud], [data-clears-stage])');
  const last = found[found.length - 1];
  return last?.matches("[data-aloud]") ? last : null;
}

// An avatar names its picture as `--face-…`, and the whole figure goes by `--figure-…`.
function figureOf(avatar) {
  const names = avatar?.style.getPropertyValue("--face").match(/--face-[\d-]+/g) ?? [];
  return names.map((name) => document.body.style.getPropertyValue(name.replace("face", "figure"))).find(Boolean);
}

function showSpeaker() {
  const speech = latest();
  const avatar = speech?.querySelector(".avatar");
  const picture = figureOf(avatar);
  const state = `${speech?.closest(".line").id} ${speech?.textContent} ${picture}`;
  if (state === shown) return;
  shown = state;
  figure.hidden = !picture;
  figure.style.backgroundImage = picture ?? "";
  if (!speech) return spoken.replaceChildren();
  const box = document.createElement("div");
  const [name, text] = [".who", ".typed"].map((part) => speech.querySelector(part)?.textContent ?? "");
  if (avatar && !picture) box.append(avatar.cloneNode());
  box.append(Object.assign(document.createElement("b"), { textContent: name }), Object.assign(document.createElement("p"), { textContent: text }));
  spoken.replaceChildren(box);
}

when("frame", showSpeaker);
showSpeaker();
