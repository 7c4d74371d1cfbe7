// Puts a picked file's text into the form, since commands take text.

const UTF_16_MARKS = { "255,254": "utf-16le", "254,255": "utf-16be" };

// Korean Excel saves CSV as CP949, which browsers call euc-kr.
function decoded(bytes) {
  const marked = UTF_16_MARKS[bytes.slice(0, 2)];
  for (const encoding of marked ? [marked] : ["utf-8", "euc-kr"]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Not this one.
    }
  }
  return null;
}

document.addEventListener("change", async ({ target: picker }) => {
  if (!picker.matches("[data-chart-file]") || !picker.files.length) return;
  const [file] = picker.files;
  const { name, text } = picker.form.elements;
  const content = decoded(new Uint8Array(await file.arrayBuffer()));
  if (content === null || content.includes("\0")) {
    picker.setCustomValidity(picker.dataset.unreadable);
    picker.reportValidity();
    text.addEventListener("input", () => picker.setCustomValidity(""), { once: true });
    return;
  }
  text.value = content;
  name.value ||= file.name.replace(/\.\w+$/, "").slice(0, name.maxLength);
  text.dispatchEvent(new Event("input", { bubbles: true }));
});
