import { all, on } from "./dom.js";

const page = document.body.dataset;
const key = `tab ${location.pathname} ${page.page}`;

// On a wide screen the stage and the lore scroll in one column, and each must keep its place.
const [column] = all(".column.middle");
const places = { lore: 0, map: 0, stage: 0 };
const side = () => (page.tab === "lore" || page.tab === "map" ? page.tab : "stage");

/** @param {string} name */
export function showTab(name) {
  places[side()] = column.scrollTop;
  page.tab = name;
  column.scrollTop = places[side()];
  sessionStorage.setItem(key, name);
  for (const tab of all("[data-show]")) {
    // A wide screen shows everything but the lore and the map together.
    const isShown = tab.dataset.show === name || (tab.matches(".switch [data-show=stage]") && side() === "stage");
    tab.ariaPressed = String(isShown);
    if (isShown) tab.classList.remove("unread");
  }
  document.body.dispatchEvent(new CustomEvent("tab", { bubbles: true, detail: name }));
}

on("click", "[data-show]", (tab) => showTab(tab.dataset.show));

on("sending", "[data-shows]", (source) => showTab(source.dataset.shows));

on("entries", "#log", () => all("[data-show=log]")[0].classList.toggle("unread", page.tab !== "log"));

// A phone opens on the sheet, where nothing shows that the story has moved.
on("frame", "body.player", (_, /** @type {CustomEvent<import("./socket.js").Frame>} */ { detail: frame }) => {
  const tells = (/** @type {string[]} */ ...kinds) => frame.entries?.some(({ kind }) => kinds.includes(kind));
  if (page.tab === "stage" || !tells("night", "scene", "clue", "clock", "ending")) return;
  const isIdle =
    ["sheet", "map"].includes(page.tab ?? "") &&
    all(".vital").length &&
    !document.activeElement?.matches("input, textarea");
  if (isIdle && tells("night", "ending")) showTab("stage");
  else all(".tabs [data-show=stage]")[0].classList.add("unread");
});

// A latecomer is shown where the story is.
if (!sessionStorage.getItem(key) && all("#night.running").length) {
  all(".tabs [data-show=stage]")[0].classList.add("unread");
}
showTab(sessionStorage.getItem(key) ?? page.tab ?? "");
