// Choosing a combo chooses the weapon and the approach that suit it. It captures, so as to come before the preview is asked for.
import { on } from "../../js/lib/events.js";

on("change", "[data-weapon]", ({ form, dataset }) => {
  for (const weapon of form.querySelectorAll("[name=weapon]")) weapon.checked = weapon.value === dataset.weapon;
  for (const approach of form.querySelectorAll("[type=checkbox][name=close_in]")) approach.checked = "closesIn" in dataset;
}, { capture: true });
