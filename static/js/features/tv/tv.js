// Runs the TV view. Nobody is there to scroll it, so it shrinks its columns to fit the screen.

import "../music/player.js";
import { all, announce, byId } from "../../base/dom.js";
import { onlyLatest } from "../../base/latest.js";
import { framesForMap } from "../maps/loader.js";
import { morph } from "../../base/morph.js";
import { connect } from "../../table/socket.js";

const MOST_ROLLS = 6;
const SMALLEST = 0.6;
const PAGE_MS = 25_000;
const RETRY_MS = 2000;
// The kinds of line that put a lore page up, or take it down. They need not come first in their entry.
const SHOWING = /class="line event kind-(show|tv|scene|fight|ending) /;

const rolls = byId("rolls");

function fit() {
  for (const column of all("[data-fits]")) {
    let scale = 1;
    do {
      column.style.zoom = scale;
      scale -= 0.05;
    } while (column.scrollHeight > column.clientHeight + 1 && scale >= SMALLEST);
  }
  // Hide any roll that does not fit whole, but always keep the latest.
  const { top, bottom } = rolls.getBoundingClientRect();
  for (const roll of all(".rolled", rolls)) {
    const box = roll.getBoundingClientRect();
    roll.classList.toggle("cut-off", box.bottom > bottom + 1 && box.top > top + 1);
  }
}

function showWhoActs() {
  document.querySelector(".card[aria-current]")?.scrollIntoView({ block: "center" });
}

/** Scrolls on by a page in any column that is too long even at the smallest size. */
function turnPages() {
  for (const column of all("[data-fits]")) {
    const isAtEnd = column.scrollTop + column.clientHeight >= column.scrollHeight - 1;
    column.scrollTop = isAtEnd ? 0 : column.scrollTop + column.clientHeight * 0.8;
  }
}

const nextSignal = { shown: onlyLatest(), invite: onlyLatest() };

/**
 * Fetches one part of the screen again. If that fails, the part stays empty until a retry works, as what it showed
 * may have become secret.
 * @param {"shown" | "invite"} id Also its address.
 */
async function refresh(id) {
  const signal = nextSignal[id]();
  const response = await fetch(id, { signal }).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  if (signal.aborted) return;
  if (html === null) setTimeout(() => signal.aborted || refresh(id), RETRY_MS);
  byId(id).innerHTML = html ?? "";
  fit();
}

const toMap = framesForMap(() => import("../maps/tv.js"));

connect((/** @type {import("../maps/model.js").Frame & {lore?: boolean}} */ frame) => {
  toMap(frame);
  if (frame.gesture) return;
  const { panels = {}, entries = [], marks = [] } = frame;
  for (const [id, html] of Object.entries(panels)) {
    const panel = document.getElementById(id);
    if (panel) morph(panel, html);
  }
  if (frame.log !== undefined) rolls.innerHTML = frame.log;
  for (const { html } of entries) rolls.insertAdjacentHTML("beforeend", html);
  for (const [mark, id] of marks) document.getElementById(`entry-${id}`)?.classList.add(mark);
  const kept = [...rolls.children].filter((entry) => entry.querySelector(".lines > .rolled")).slice(-MOST_ROLLS);
  for (const entry of [...rolls.children]) if (!kept.includes(entry)) entry.remove();
  if (panels.door) refresh("invite");
  if (frame.ready || frame.lore || entries.some(({ html }) => SHOWING.test(html))) refresh("shown");
  fit();
  if (panels.order || frame.ready) showWhoActs();
  announce("frame", frame);
});

setInterval(turnPages, PAGE_MS);
addEventListener("resize", fit);
addEventListener("resize", showWhoActs);
// Every icon announces that it has loaded too, but changes no layout.
document.addEventListener("load", ({ target }) => target instanceof HTMLElement && fit(), { capture: true });
