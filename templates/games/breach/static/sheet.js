// Conveniences for placing the tarot's numbers. The server checks the result.

// Selects that share out a fixed set of values: taking one from a neighbour hands it the value given up.
document.addEventListener("change", ({ target }) => {
  const selects = [...(target.closest("[data-shared-out]")?.querySelectorAll("select") ?? [])];
  const dealt = selects.map((select) => select.querySelector("[selected]").value);
  const surplus = (value) => selects.filter((select) => select.value === value).length - dealt.filter((each) => each === value).length;
  const givenUp = dealt.find((value) => surplus(value) < 0);
  const neighbour = selects.find((select) => select !== target && select.value === target.value);
  if (neighbour && givenUp !== undefined) neighbour.value = givenUp;
});

document.addEventListener("click", ({ target }) => {
  const boxes = [...(target.closest("[data-fill-skills]")?.closest("fieldset").querySelectorAll("input") ?? [])];
  for (const box of boxes.filter(({ value }) => !value.trim())) {
    const free = [...box.list.options].filter((option) => !boxes.some(({ value }) => value === option.value));
    box.value = free[Math.floor(Math.random() * free.length)].value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
