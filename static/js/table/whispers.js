// Starts a whisper from someone's card, for those who do not know `/w`.

import { box, type } from "./chat.js";
import { all, on } from "../base/dom.js";
import { showTab } from "./tabs.js";

const [ownSeat] = (document.body.dataset.page ?? "").split("-");

on("click", "[data-whisper]", (button) => {
  const name = button.dataset.whisper;
  button.closest("dialog")?.close();
  if (!box.offsetParent) showTab("log");
  // Quotes tell "Ann" from "Ann Lee", but cannot go around a name that contains quotes.
  type(`/w ${/["“”]/.test(name) ? name : `"${name}"`} ${box.value.startsWith("/") ? "" : box.value}`);
  box.focus();
});

/** Every player is sent the same list. */
function hideOwn() {
  for (const button of all(`#person-${ownSeat} [data-whisper]`)) button.hidden = true;
}
on("morphed", "#people", hideOwn);
hideOwn();
