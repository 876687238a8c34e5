// Turning taps and forms into commands. `data-send` holds the command, and a form adds its fields.

import { all, on } from "./dom.js";
import { drafts } from "./morph.js";
import { sendWithDice } from "./room-dice.js";
import { toast } from "./toast.js";

/** @param {any} field */
const held = (field) => (field.type === "checkbox" ? field.checked : field.value);

/**
 * A name with dots in it is a path into the command, and one that ends in [] gathers a list.
 * @param {any[]} fields
 */
function read(fields) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const field of fields) {
    if ((field.type === "radio" && !field.checked) || (field.type === "number" && field.value === "")) continue;
    if (field.name.endsWith("[]")) {
      const name = field.name.slice(0, -2);
      values[name] = [...(values[name] ?? []), ...(held(field) ? [field.value] : [])];
      continue;
    }
    const path = field.name.split(".");
    const last = path.pop();
    let holder = values;
    for (const step of path) holder = holder[step] ??= {};
    holder[last] = held(field);
    if ("was" in field.dataset) values.was = field.defaultValue;
  }
  return values;
}

/**
 * @param {HTMLElement} source The button or form that holds the command.
 * @param {HTMLFormElement | null} form
 */
function give(source, form) {
  const fields = form ? all("[name]:not(button)", form) : [];
  const sent = new Map(fields.map((field) => [field, held(field)]));
  const command = { ...read(fields), ...JSON.parse(source.dataset.send ?? "") };
  source.dispatchEvent(new CustomEvent("sending", { bubbles: true, detail: command }));
  if (source !== form) source.ariaBusy = "true";

  sendWithDice(command, (refusal) => {
    source.ariaBusy = null;
    if (refusal !== undefined) {
      source.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: command }));
      if (refusal) toast(refusal);
      return;
    }
    if (form) stored(form, sent);
    if (source.closest("[data-closes]")) {
      const around = source.closest("dialog, details");
      around?.closest("dialog")?.close();
      if (around instanceof HTMLDetailsElement) around.open = false;
    }
  });
}

/** @type {(form: HTMLFormElement, sent: Map<any, unknown>) => void} */
function stored(form, sent) {
  if ("resets" in form.dataset) for (const field of all("input:not([type=checkbox])", form)) field.value = "";
  if ("keeps" in form.dataset) return;
  for (const [field, value] of sent) {
    if ("was" in field.dataset) {
      if (!field.matches(":focus")) toast("Saved.", "done");
      field.defaultValue = value;
    }
    // Who sees my rolls is my own standing choice, and falling back to "everyone" would spill a secret.
    if (held(field) === value && field.name !== "shown") drafts.delete(field);
  }
}

on("submit", "form:not([method])", (form, event) => {
  event.preventDefault();
  const source = event.submitter?.dataset.send ? event.submitter : form;
  if (source.dataset.send) give(source, form);
});

on("click", "button[data-send]", (button) => {
  if (!button.form || button.type === "button") give(button, "withFields" in button.dataset ? button.form : null);
});

on("change", "form[data-autosave]", (form) => form.requestSubmit());

// Closing the tab or locking the phone fires no change event.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  for (const field of all("form[data-autosave] textarea")) if (drafts.has(field)) field.form.requestSubmit();
});
