// A disabled fieldset sends nothing, which is how an entry leaves the sheet or an award.
document.addEventListener("click", ({ target }) => {
  const entry = target.closest("[data-drop-entry]")?.closest("fieldset");
  if (!entry) return;
  entry.disabled = true;
  entry.dispatchEvent(new Event("change", { bubbles: true }));
});
