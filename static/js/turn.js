import { all, byId } from "./dom.js";

export function markTurn() {
  const { turn } = byId("banner").dataset;
  for (const card of all(".card[data-member]")) card.ariaCurrent = card.dataset.member === turn ? "true" : null;
}
markTurn();
