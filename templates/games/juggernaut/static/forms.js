import { on } from "../../js/lib/events.js";

on("change", "[data-dice]", ({ form }) => {
  const ticked = [...form.querySelectorAll("[data-dice]:checked")];
  form.querySelector("[data-pool]")?.replaceChildren(ticked.reduce((pool, box) => pool + Number(box.dataset.dice), 1));
});

// Two points in the first background leave none for a third.
on("change", "[name='backgrounds.0.points']", ({ form, value }) => {
  const { third } = form.elements;
  third.disabled = third.hidden = value === "2";
});
