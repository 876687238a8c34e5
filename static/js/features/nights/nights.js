// Keeps the GM's pacing bar up to date, and leads everyone to the stage when the story moves on.

import { openDialog } from "../../table/dialog.js";
import { all, on } from "../../base/dom.js";
import { onlyLatest } from "../../base/latest.js";
import { morph } from "../../base/morph.js";
import { isFirstVisit, markUnread, showTab } from "../../table/tabs.js";

const PACE_EVERY = 30_000;
const pace = document.getElementById("pace");
const nextSignal = onlyLatest();

async function showPace() {
  const signal = nextSignal();
  if (!pace || !all("#night.running").length) return pace?.replaceChildren();
  try {
    const response = await fetch("night/pace", { signal });
    const html = response.ok ? (await response.text()).trim() : "";
    if (html) morph(pace, html, "innerHTML");
    else pace.replaceChildren();
  } catch {
    // The page already says when the connection is lost, and this is asked for again soon.
  }
}

if (pace) {
  setInterval(showPace, PACE_EVERY);
  on("frame", "body", (_, { detail: { panels = {}, entries = [], ready } }) => {
    if ("night" in panels || "night-guide" in panels) showPace();
    const movesOn = entries.some((/** @type {{html: string}} */ { html }) =>
      /class="line event kind-(scene|ending|fight) /.test(html),
    );
    if (movesOn && !ready && all("#night.running").length) {
      for (const scroller of [pace.closest(".pane"), pace.closest(".column")]) scroller?.scrollTo(0, 0);
    }
  });
  on("stranger-met", "button", (_, { detail }) => openDialog(`cast/${detail.member}`));
}

// Show or mark the stage when the story moves on. A phone opens on the sheet, where a player would not notice.
on("frame", "body.player", (_, /** @type {CustomEvent<import("../../table/socket.js").Frame>} */ { detail: frame }) => {
  const page = document.body.dataset;
  const tells = (/** @type {string[]} */ ...kinds) => frame.entries?.some(({ kind }) => kinds.includes(kind));
  if (page.tab === "stage" || !tells("night", "scene", "clue", "clock", "ending")) return;
  const isIdle =
    ["sheet", "map"].includes(page.tab ?? "") &&
    all(".vital").length &&
    !document.activeElement?.matches("input, textarea");
  if (isIdle && tells("night", "ending")) showTab("stage");
  else markUnread("stage");
});

// Mark the stage for someone who joins while a night is running.
if (isFirstVisit && all("#night.running").length) markUnread("stage");
