// Shows the pane of the chosen tab. A narrow screen shows one pane at a time.
//
// A wide screen shows all of the core's panes together. A feature's pane has `data-covers`, and takes the stage's place
// while its tab is chosen. The value is "page" for a pane that scrolls, or "canvas" for one that fills all the room.

import { all, announce, on } from "../base/dom.js";

const page = document.body.dataset;
const key = `tab ${location.pathname} ${page.page}`;

/** True if this browser tab has not shown this table before. */
export const isFirstVisit = !sessionStorage.getItem(key);

const [column] = all(".column.middle");
const covers = all(".pane[data-covers]");
/**
 * How far down each pane was. On a wide screen they share the middle column's scroll bar.
 * @type {Record<string, number>}
 */
const scrolled = {};
const cover = () => covers.find((pane) => pane.dataset.pane === page.tab);
const inMiddle = () => cover()?.dataset.pane ?? "stage";

/** @param {string} name */
export function showTab(name) {
  scrolled[inMiddle()] = column.scrollTop;
  page.tab = name;
  for (const pane of covers) pane.classList.toggle("covering", pane === cover());
  if (cover()) page.cover = cover().dataset.covers;
  else delete page.cover;
  column.scrollTop = scrolled[inMiddle()] ?? 0;
  sessionStorage.setItem(key, name);
  for (const tab of all("[data-show]")) {
    const isShown = tab.dataset.show === name || (tab.matches(".switch [data-show=stage]") && !cover());
    tab.ariaPressed = String(isShown);
    if (isShown) tab.classList.remove("unread");
  }
  announce("tab", name);
}

/**
 * Puts a dot on a tab that is not being shown.
 * @param {string} name
 */
export function markUnread(name) {
  if (page.tab !== name) all(`.tabs [data-show=${name}]`)[0].classList.add("unread");
}

on("click", "[data-show]", (tab) => showTab(tab.dataset.show));

on("sending", "[data-shows]", (source) => showTab(source.dataset.shows));

on("entries", "#log", () => markUnread("log"));

showTab(sessionStorage.getItem(key) ?? page.tab ?? "");
