// Runs the chat box. It shows how a roll is read as it is typed, and recalls earlier messages.

import { byId, on } from "../base/dom.js";
import { keepDraft } from "../base/drafts.js";
import { jumpToEnd } from "./log.js";
import { morph } from "../base/morph.js";

const MOST_RECALLED = 50;

const form = /** @type {HTMLFormElement} */ (byId("chat"));
/** @type {HTMLInputElement} */
export const box = form.text;
const reading = byId("reading");
const key = `said ${document.body.dataset.page}`;
/** @type {string[]} */
let said = JSON.parse(sessionStorage.getItem(key) ?? "[]");
let stepsBack = 0;
let unsent = "";
let asking = false;

/** Asks the server how it reads the text. One request runs at a time, so that fast typing never builds a queue. */
async function read() {
  if (asking) return;
  const text = box.value;
  if (!/^\s*[/!]|d\s*[\d%f(]/i.test(text)) return reading.replaceChildren();
  asking = true;
  const response = await fetch(`reading?${new URLSearchParams({ text })}`).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  asking = false;
  if (text === box.value) morph(reading, html, "innerHTML");
  else read();
}

/** @param {string} text */
export function type(text) {
  box.value = text;
  keepDraft(form);
  read();
}

/** @param {number} steps */
function recall(steps) {
  if (!stepsBack) unsent = box.value;
  stepsBack = Math.max(0, Math.min(stepsBack + steps, said.length));
  type(stepsBack ? said[said.length - stepsBack] : unsent);
}

box.addEventListener("input", () => {
  stepsBack = 0;
  read();
});

box.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  recall(event.key === "ArrowUp" ? 1 : -1);
});
on("draft-restored", "#chat", read);
on("click", "[data-recall]", () => recall(1));

on("sending", "#chat", (_, { target, detail: command }) => {
  if (command.command === "say") jumpToEnd();
  if (target !== form) return;
  if (command.text.trim()) said = [...said.filter((each) => each !== command.text), command.text].slice(-MOST_RECALLED);
  sessionStorage.setItem(key, JSON.stringify(said));
  stepsBack = 0;
  type("");
});

on("refused", "#chat", (_, { target, detail: command }) => {
  if (target === form && !box.value) type(command.text);
});
