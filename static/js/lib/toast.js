let timer;

export function toast(message) {
  const box = document.getElementById("toast");
  // Showing it afresh lifts it above a dialog that has opened since.
  box.togglePopover(false);
  box.togglePopover(true);
  box.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => box.togglePopover(false), 3000 + 50 * message.length);
}
