// Shows short messages over the page.

import { byId } from "./dom.js";

/**
 * Says why something was refused, or that it is done.
 * @param {string} text
 * @param {"problem" | "done"} [kind]
 * @param {{label: string, run: () => void}} [action] A button to offer beside the words.
 */
export function toast(text, kind = "problem", action) {
  const toasts = byId("toasts");
  // An open dialog hides everything outside it, from screen readers too.
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (toasts.parentElement !== home) home.append(toasts);
  const note = document.createElement("p");
  note.className = kind === "done" ? "toast done" : "toast";
  note.textContent = text;
  if (action) {
    const button = document.createElement("button");
    Object.assign(button, { className: "small", textContent: action.label, onclick: action.run });
    button.dataset.acts = "";
    note.append(" ", button);
  }
  note.addEventListener("click", () => note.remove());
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), action ? 8000 : kind === "done" ? 2000 : 5000 + 40 * text.length);
}
