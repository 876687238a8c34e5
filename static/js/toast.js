import { byId } from "./dom.js";

/**
 * Says why something was refused, or that it is done.
 * @param {string} text
 * @param {"problem" | "done"} [kind]
 */
export function toast(text, kind = "problem") {
  const toasts = byId("toasts");
  // An open dialog covers, and silences, everything outside it.
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (toasts.parentElement !== home) home.append(toasts);
  const note = document.createElement("p");
  note.className = kind === "done" ? "toast done" : "toast";
  note.textContent = text;
  note.addEventListener("click", () => note.remove());
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), kind === "done" ? 2000 : 5000 + 40 * text.length);
}
