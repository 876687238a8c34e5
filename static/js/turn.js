import { all, byId } from "./dom.js";

let marked = "";

/** @param {HTMLElement} element */
function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function markTurn() {
  const { turn = "" } = byId("banner").dataset;
  for (const card of all(".card[data-member]")) card.ariaCurrent = card.dataset.member === turn ? "true" : null;
  // A long order follows the turn, unless its reader has scrolled away to something else.
  if (turn !== marked && isOnScreen(byId("order")))
    all("#order [aria-current]")[0]?.scrollIntoView({ block: "center" });
  marked = turn;
}
markTurn();
