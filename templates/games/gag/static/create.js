// Help with the two sums of making a character. The server checks both again.
import { on } from "../../js/lib/events.js";

const STATS = ["mind", "skill", "body"];
const TOTAL = 3 * 4 + 7;

on("input", "#gag-create", (form, { target }) => {
  form.elements.points_left.value = STATS.reduce((left, stat) => left - form.elements[stat].valueAsNumber, TOTAL);
  if (!target.name?.startsWith("mapping.")) return;
  // Each stat serves one sub-stat, so choosing a taken one trades places.
  const chosen = [...form.querySelectorAll("[name^='mapping.']:checked")];
  const displaced = chosen.find((radio) => radio !== target && radio.value === target.value);
  if (displaced) form.elements[displaced.name].value = STATS.find((stat) => chosen.every((radio) => radio.value !== stat));
});
