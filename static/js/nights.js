// The GM's pacing bar, which follows the clock, and keeping what has just happened in view.

import { openDialog } from "./dialog.js";
import { all, on } from "./dom.js";
import { onlyLatest } from "./latest.js";
import { morph } from "./morph.js";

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
