// Keeps the pickers for who sees this seat's rolls in step. They all show one choice, which is stored with the seat.

import { keep, recall } from "../base/device.js";
import { all, byId, on } from "../base/dom.js";
import { send } from "./socket.js";
import { toast } from "../base/toast.js";

// The GM also says who sees the rolls that they ask others for. That choice lasts on this device.
const FOR_ASKED_ROLLS = "select[name=shown]:not([data-own-rolls])";
const ASKED_KEY = `asked rolls ${document.body.dataset.page}`;

/** A choice that the server has not yet stored. It applies at once, so that no roll is made under the old one. */
let pending = "";

function showChoice() {
  for (const picker of all("select[data-own-rolls]")) picker.value = pending || byId("secret-rolls").dataset.shown;
  for (const picker of all(FOR_ASKED_ROLLS)) picker.value = recall(ASKED_KEY)?.shown ?? "all";
}

on("change", FOR_ASKED_ROLLS, ({ value: shown }) => keep(ASKED_KEY, { shown }));

on("change", "select[data-own-rolls]", ({ value: shown }) => {
  pending = shown;
  showChoice();
  const settle = (/** @type {string | undefined} */ refusal) => {
    if (pending === shown) pending = "";
    if (refusal) toast(refusal);
  };
  send({ command: "choose_who_sees", shown }, settle, { words: "Who sees my rolls", draft: "who sees" });
});

for (const type of ["frame", "morphed", "htmx:afterSwap", "pageshow"]) addEventListener(type, showChoice);
showChoice();
