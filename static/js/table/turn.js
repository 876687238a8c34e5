// Marks whose turn it is on the cards.

import { all, byId, on } from "../base/dom.js";

let marked = "";

/** Scrolls a long turn order to whoever has the turn, unless its reader has scrolled away to something else. */
function followTurn() {
  const { top, bottom } = byId("order").getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) all("#order [aria-current]")[0]?.scrollIntoView({ block: "nearest" });
}

export function markTurn() {
  const { turn = "" } = byId("banner").dataset;
  for (const card of all(".card[data-member]")) {
    if (card.dataset.member === turn) card.setAttribute("aria-current", "true");
    else card.removeAttribute("aria-current");
  }
  if (turn !== marked) followTurn();
  marked = turn;
}
markTurn();
on("tab", "body", followTurn);
