// Moving pieces and zones, by mouse, touch or keyboard. The server decides what a place means.
import { on, when } from "../lib/events.js";
import { hold, holdUntilStored, placeOf, release, releaseStored } from "../lib/hold.js";
import { command, room, signal } from "../lib/room.js";

const HANDLES = ".piece, button.zone-name, .zone-corner";
const ARROWS = { ArrowLeft: [-3, 0], ArrowRight: [3, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };
const SIGNAL_EVERY_MS = 120;
const TAP_WITHIN_PX = 6;
let move = null;
let draggedAt = -Infinity;

const percent = (value) => Math.round(Math.max(0, Math.min(100, value)) * 10) / 10;
const isMine = ({ dataset }) => room.dataset.role === "gm" || dataset.owner === room.dataset.seat;

function pickUp(handle) {
  const element = handle.closest(".piece, .zone");
  move = isMine(element) ? { element, from: placeOf(element), changes: null } : null;
  return move;
}

function carry(changes) {
  const carried = move;
  carried.changes = { ...carried.changes, ...Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, percent(value)])) };
  hold(carried.element, { ...carried.from, ...carried.changes });
  const character = carried.element.dataset.piece;
  carried.signalling ??= character && setTimeout(() => {
    carried.signalling = null;
    signal("piece.dragged", { character, ...carried.changes });
  }, SIGNAL_EVERY_MS);
}

const shifted = ({ x, y, width, height }, across, down, resizing) =>
  resizing ? { width: width + across, height: height + down } : { x: x + across, y: y + down };

function putDown({ keep }) {
  if (!move) return;
  const { element, changes, signalling } = move;
  move = null;
  clearTimeout(signalling);
  if (!keep || !changes) return release(element);
  const { piece: character, zone } = element.dataset;
  command(character ? "piece.move" : "zone.edit", { ...(character ? { character } : { zone }), ...changes });
  holdUntilStored(element);
}

on("pointerdown", HANDLES, (handle, event) => {
  if (event.button || !event.isPrimary) return;
  putDown({ keep: true });
  if (!pickUp(handle)) return;
  Object.assign(move, { grip: event, resizing: handle.matches(".zone-corner") });
  handle.setPointerCapture(event.pointerId);
});

document.addEventListener("pointermove", (event) => {
  if (move?.grip?.pointerId !== event.pointerId) return;
  const [across, down] = [event.clientX - move.grip.clientX, event.clientY - move.grip.clientY];
  if (!move.changes && Math.hypot(across, down) < TAP_WITHIN_PX) return;
  const { clientWidth, clientHeight } = document.getElementById("board");
  carry(shifted(move.from, (100 * across) / clientWidth, (100 * down) / clientHeight, move.resizing));
});

document.addEventListener("pointerup", (event) => {
  if (move?.grip?.pointerId !== event.pointerId) return;
  if (move.changes) draggedAt = event.timeStamp;
  putDown({ keep: true });
});
document.addEventListener("pointercancel", () => putDown({ keep: false }));
// Chrome takes a quick drag for a fling even where nothing scrolls, and swallows the tap that would stop it.
document.querySelector(".stage").addEventListener("touchmove", (event) => move && event.preventDefault(), { passive: false });

// A finger does not make `:active` match at once, so a name is told to unfold.
on("pointerdown", ".piece, .zone-name", (named) => named.toggleAttribute("data-pressed", true));
for (const lifted of ["pointerup", "pointercancel"])
  document.addEventListener(lifted, () => document.querySelectorAll("[data-pressed]").forEach((named) => named.removeAttribute("data-pressed")));

// The click that ends a drag must not open the sheet.
on("click", ".piece", (_, event) => event.timeStamp - draggedAt < 100 && event.stopPropagation(), true);

on("keydown", HANDLES, (handle, event) => {
  if (event.key in ARROWS && (move ?? pickUp(handle))) {
    const resizing = event.shiftKey && move.element.querySelector(".zone-corner");
    carry(shifted({ ...move.from, ...move.changes }, ...ARROWS[event.key], resizing));
  } else if (move && ["Enter", " ", "Escape"].includes(event.key)) putDown({ keep: event.key !== "Escape" });
  else return;
  event.preventDefault();
});
on("focusout", HANDLES, () => move && !move.grip && putDown({ keep: true }));

when("signal", ({ type, by, character, x, y }) => {
  const piece = type === "piece.dragged" && by !== room.dataset.seat && document.getElementById(`piece-${character}`);
  if (!piece || piece === move?.element) return;
  hold(piece, { x, y }, matchMedia("(prefers-reduced-motion)").matches ? 0 : SIGNAL_EVERY_MS);
  holdUntilStored(piece);
});
when("frame", releaseStored);
when("refused", ({ fields }) => fields.get("type") === "piece.move" && release(document.getElementById(`piece-${fields.get("character")}`)));
