import { all, on } from "./dom.js";

const page = document.body.dataset;
const key = `tab ${location.pathname} ${page.page}`;

/** @param {string} name */
export function showTab(name) {
  page.tab = name;
  sessionStorage.setItem(key, name);
  for (const tab of all("[data-show]")) {
    // A wide screen shows everything but the lore together.
    const isShown = tab.dataset.show === name || (tab.matches(".switch [data-show=stage]") && name !== "lore");
    tab.ariaPressed = String(isShown);
    if (isShown) tab.classList.remove("unread");
  }
  document.body.dispatchEvent(new CustomEvent("tab", { bubbles: true, detail: name }));
}

on("click", "[data-show]", (tab) => showTab(tab.dataset.show));

on("entries", "#log", () => all("[data-show=log]")[0].classList.toggle("unread", page.tab !== "log"));

showTab(sessionStorage.getItem(key) ?? page.tab ?? "");
