// One dialog shows whichever panel is asked for. A panel with `data-live` is fetched again when the room changes.
import { on, when } from "../lib/events.js";
import { room } from "../lib/room.js";
import { toast } from "../lib/toast.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
let showing = null;
let latestRequest = 0;

function refusalIn(text) {
  try {
    return JSON.parse(text).message;
  } catch {}
}

async function load(panel, swap) {
  const request = ++latestRequest;
  const response = await fetch(`${room.dataset.url}/panels/${panel}`).catch(() => null);
  const text = await response?.text();
  if (request !== latestRequest) return false;
  if (response?.ok) await htmx.swap({ sourceElement: body, target: body, swap, text });
  else if (response?.status === 404 && swap !== "innerHTML") dialog.close();
  else if (swap === "innerHTML") toast(refusalIn(text) ?? document.body.dataset.unreachable);
  return response?.ok;
}

async function show(panel) {
  showing = null;
  if (!(await load(panel, "innerHTML"))) return;
  showing = panel;
  if (!dialog.open) dialog.showModal();
  (body.querySelector("[autofocus]") ?? body).focus();
  dialog.scrollTop = 0;
}

on("click", "[data-panel]", (button) => show(button.dataset.panel));

when("frame", ({ changed }) => {
  if (changed && dialog.open && showing && body.querySelector("[data-live]")) load(showing, "innerMorph");
});

when("accepted", ({ form }) => {
  if (!body.contains(form)) return;
  if (form.dataset.then) show(form.dataset.then);
  else if (form.matches("[data-close]") || !form.closest("[data-live], [data-stay]")) dialog.close();
});

// Only a press that begins on the backdrop closes it, not a text selection that ends there.
dialog.addEventListener("pointerdown", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (event.target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
