// Keeps each person's own settings, the fields with `data-choice`, on their device.

import { all, on } from "../base/dom.js";

/** @type {(field: HTMLInputElement) => "checked" | "value"} */
const property = (field) => (field.type === "checkbox" ? "checked" : "value");

for (const field of all("[data-choice]")) {
  const kept = localStorage.getItem(`choice ${field.dataset.choice}`);
  if (kept !== null) field[property(field)] = JSON.parse(kept);
}

on("input", "[data-choice]", (field) => {
  localStorage.setItem(`choice ${field.dataset.choice}`, JSON.stringify(field[property(field)]));
});

/**
 * Gives the value of the field that has this `data-choice`.
 * @param {string} name
 */
export function choice(name) {
  const [field] = all(`[data-choice="${name}"]`);
  return field?.[property(field)];
}
