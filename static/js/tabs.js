import { all, on } from "./dom.js";

const page = document.body.dataset;
const key = `tab ${location.pathname} ${page.page}`;

/** @param {HTMLElement} tab */
function showTab(tab) {
  page.tab = tab.dataset.show;
  tab.classList.remove("unread");
  for (const each of all("[data-show]")) each.ariaPressed = String(each === tab);
}

on("click", "[data-show]", (tab) => {
  showTab(tab);
  sessionStorage.setItem(key, tab.dataset.show);
});

on("entries", "#log", () => all("[data-show=log]")[0].classList.toggle("unread", page.tab !== "log"));

const remembered = all("[data-show]").find((tab) => tab.dataset.show === sessionStorage.getItem(key));
if (remembered) showTab(remembered);
