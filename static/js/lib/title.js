// The tab's title: the room's name, marked when I am asked something and with the lines that I have missed.
const name = () => document.querySelector("#title h1").textContent;
const site = document.title.slice(document.title.lastIndexOf(" · "));
const marks = { asked: false, missed: 0 };

export function retitle(changes) {
  const { asked, missed } = Object.assign(marks, changes);
  document.title = `${missed ? `(${missed}) ` : ""}${asked ? "● " : ""}${name()}${site}`;
}
