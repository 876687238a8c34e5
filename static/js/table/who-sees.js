// Who sees this seat's rolls. It is one choice, stored with the seat, and every copy of the picker shows it.

import { keep, recall } from "../base/device.js";
import { all, byId, on } from "../base/dom.js";
import { send } from "./socket.js";
import { toast } from "../base/toast.js";

// The GM also says who sees the rolls that they ask others for. That choice lasts on this device.
const FOR_ASKED_ROLLS = "select[name=shown]:not([data-own-rolls])";
const ASKED_KEY = `asked rolls ${document.body.dataset.page}`;

/** A choice that the table has not yet stored. It holds meanwhile, so that no roll slips out under the old one. */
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
