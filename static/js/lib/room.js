export const room = document.getElementById("room");
export const api = room.dataset.url.replace(/\/rooms\/(?=[^/]+$)/, "/api/v1/rooms/");

// A signal is a courtesy, so one that is lost is not sent again.
export function signal(type, fields = {}) {
  fetch(`${room.dataset.url}/signals`, { method: "POST", body: new URLSearchParams({ type, ...fields }) }).catch(() => {});
}

// Sends a command that no form holds. `fields` are named as a form's would be.
export function command(type, fields = {}) {
  const source = document.body.appendChild(Object.assign(document.createElement("span"), { hidden: true }));
  return htmx.ajax("POST", "commands", { source, swap: "none", values: { type, ...fields } }).finally(() => source.remove());
}
