// A table's picker inside another form writes a row in that form's field. A roll is public, so the server makes it.
import { on } from "../lib/events.js";
import { api } from "../lib/room.js";
import { toast } from "../lib/toast.js";

const rolling = new WeakSet();

async function roll(table) {
  const body = JSON.stringify({ id: crypto.getRandomValues(new BigUint64Array(2)).join("-"), type: "table.draw", table });
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${api}/commands`, { method: "POST", body, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) return void toast(answer?.message ?? document.body.dataset.unreachable);
  const [drawn] = answer.events;
  return ((document.documentElement.lang === "en" && drawn.english) || drawn).text;
}

// A row takes the place of the row before it, and is added to anything that the player wrote themselves.
function write(box, text, rows) {
  const earlier = rows.find((row) => row && box.value.endsWith(row)) ?? "";
  box.value = `${box.value.slice(0, box.value.length - earlier.length).trimEnd()} ${text}`.trimStart();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-table] [data-row]", async (button) => {
  const picker = button.closest("[data-table]");
  if (rolling.has(picker)) return;
  rolling.add(picker);
  const text = button.dataset.row || (await roll(picker.dataset.table));
  rolling.delete(picker);
  if (!text) return;
  const box = button.form.elements[picker.dataset.field];
  write(box, text, [...picker.querySelectorAll("[data-row]")].map((each) => each.dataset.row));
  picker.open = false;
  box.focus();
});

// Real dice are entered for a roll, and have no part in a choice.
on("click", ".table-rows [name=number]", ({ form }) => (form.elements.dice.value = ""), true);
