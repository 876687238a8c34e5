// Points spent on the next roll, such as hero dice. Each button knows its chance for every amount that it can take.

import { all, on } from "./dom.js";
import { drafts } from "./morph.js";

/** @type {(form: Element, label: HTMLElement) => number} */
function boostFor(form, label) {
  const chosen = Number(all("[data-boost] :checked", form)[0]?.value ?? 0);
  return Math.min(chosen, (label.dataset.chances ?? "").split("|").length - 1);
}

/** @param {Element} form */
function showChances(form) {
  for (const label of all("[data-chances]", form)) {
    label.textContent = label.dataset.chances.split("|")[boostFor(form, label)];
  }
}

on("change", "[data-boost]", (picker) => showChances(picker.closest("form")));

on("morphed", "*", (element) => {
  const around = element.closest("form");
  for (const form of around ? [around] : all("form:has([data-boost])", element)) showChances(form);
});

on("sending", "form button:has([data-chances])", (button, { detail: command }) => {
  const picker = button.form.querySelector("[data-boost]");
  if (!picker) return;
  command[picker.dataset.boost] = boostFor(button.form, button.querySelector("[data-chances]"));
  for (const radio of all("input", picker)) {
    radio.checked = radio.defaultChecked;
    drafts.delete(radio);
  }
  showChances(button.form);
});
