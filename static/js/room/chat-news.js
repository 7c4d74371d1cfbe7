// While the page is hidden, others' lines make a sound and are counted in its title.
import { chime } from "../lib/chime.js";
import { when } from "../lib/events.js";
import { room } from "../lib/room.js";
import { recall } from "../lib/storage.js";
import { retitle } from "../lib/title.js";

const QUIET_FOR_MS = 2_000;
let missed = 0;
let lastSound = -Infinity;

function count(lines) {
  missed = lines;
  retitle({ missed });
}

when("line", ({ by }) => {
  if (!document.hidden || by === room.dataset.seat) return;
  count(missed + 1);
  if (performance.now() - lastSound < QUIET_FOR_MS) return;
  lastSound = performance.now();
  chime([520], recall("sound-of-lines", true));
});

document.addEventListener("visibilitychange", () => document.hidden || count(0));
