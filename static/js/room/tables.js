// A table's picker inside another form writes a row in that form's field. A roll is public, so the server makes it.
import { on, when } from "../lib/events.js";
import { command, room } from "../lib/room.js";

// By table: who waits for its roll, and how long the log was when they asked.
const awaited = new Map();
const sending = new Set();

function roll(table) {
  sending.add(table);
  command("table.draw", { table }).finally(() => sending.delete(table));
  return new Promise((resolve) => awaited.set(table, { resolve, after: Number(room.dataset.seq) }));
}

// The row comes down the socket as a line. It is read from the frame, since the log may be showing another tab.
when("frame", ({ content }) => {
  if (!awaited.size) return;
  for (const result of new DOMParser().parseFromString(content, "text/html").querySelectorAll("[data-rolled-on]")) {
    const [table, line] = [result.dataset.rolledOn, result.closest(".line")];
    const isNew = Number(line.id.replace("line-", "")) > awaited.get(table)?.after;
    if (!isNew || line.dataset.by !== room.dataset.seat) continue;
    awaited.get(table).resolve(result.querySelector(".typed").textContent);
    awaited.delete(table);
  }
});

// A row takes the place of the row before it, and is added to anything that the player wrote themselves.
function write(box, text, rows) {
  const earlier = rows.find((row) => row && box.value.endsWith(row)) ?? "";
  box.value = `${box.value.slice(0, box.value.length - earlier.length).trimEnd()} ${text}`.trimStart();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-table] [data-row]", async (button) => {
  const picker = button.closest("[data-table]");
  if (sending.has(picker.dataset.table)) return;
  const text = button.dataset.row || (await roll(picker.dataset.table));
  if (!button.isConnected) return;
  const box = button.form.elements[picker.dataset.field];
  write(box, text, [...picker.querySelectorAll("[data-row]")].map((each) => each.dataset.row));
  picker.open = false;
  box.focus();
});

// Real dice are entered for a roll, and have no part in a choice.
on("click", ".table-rows [name=number]", ({ form }) => (form.elements.dice.value = ""), true);
