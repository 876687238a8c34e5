// Draws the log, and what is made from it: the latest roll, and announcements for screen readers.

import { all, byId, on } from "../base/dom.js";
import { showTimes } from "../page.js";

// This is the number of entries that a freshly loaded page has.
const PAGE = 50;
const MOST_KEPT = 160;
const MOST_ANNOUNCED = 20;
// A roll behind the screen counts too. Otherwise the result before it would be mistaken for its result.
const NEWS = ".lines > .rolled, .kind-blind, .kind-clue";

const log = byId("log");
const scroller = byId("log-scroll");
const announcer = byId("announcer");
const newer = byId("newer");
let following = true;
let size = "";

const measure = () => `${scroller.clientWidth} ${scroller.clientHeight}`;
const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;

function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
}

scroller.addEventListener("scroll", () => {
  // A change of size, as when the map opens beside it, scrolls it too.
  if (!scroller.clientHeight || measure() !== size) return;
  following = isAtEnd();
  if (following) newer.hidden = true;
});
new ResizeObserver(() => {
  size = measure();
  follow();
}).observe(scroller);

export function jumpToEnd() {
  following = true;
  newer.hidden = true;
  follow();
}
newer.addEventListener("click", jumpToEnd);

/** @param {Element} entry */
export function jumpTo(entry) {
  entry.scrollIntoView();
  // Do this at once, or a log that has only just been shown would scroll back to its end.
  following = isAtEnd();
}

/** @param {boolean} fresh */
function showWhatFollows(fresh) {
  const recent = all(".entry", log).slice(-PAGE).reverse();
  const standing = recent.filter((entry) => !entry.matches(".undone"));

  const latest = byId("latest");
  // The latest roll or clue does not outlast its scene, or the start of a fight.
  const rolled = standing.find((entry) => entry.querySelector(`${NEWS}, .fold, .kind-scene, .kind-night_end`));
  if (latest.dataset.entry !== rolled?.id) {
    const copies = rolled
      ? all(NEWS, rolled)
          .slice(-1)
          .map((line) => line.cloneNode(true))
      : [];
    for (const copy of copies) copy.open = false;
    latest.replaceChildren(...copies);
    latest.dataset.entry = rolled?.id;
    latest.classList.toggle("fresh", fresh);
  }
}

/** Drops old entries from the page, so that a long night does not slow a phone. They can be fetched again. */
function trim() {
  const entries = all(".entry", log);
  if (!following || entries.length <= MOST_KEPT) return;
  const first = entries[entries.length - MOST_KEPT / 2];
  while (first.previousElementSibling) first.previousElementSibling.remove();
  const older = /** @type {HTMLTemplateElement} */ (byId("older-template")).innerHTML;
  log.insertAdjacentHTML("afterbegin", older.replace("FIRST", first.id.replace("entry-", "")));
  htmx.process(log);
}

/** @param {import("./socket.js").Frame} frame */
export function showEntries({ entries = [], marks = [], log: whole, ready }) {
  if (whole !== undefined) {
    log.innerHTML = whole;
    htmx.process(log);
    following = true;
  } else if (!entries.length) return;

  for (const { html, text, kind, who } of entries) {
    log.insertAdjacentHTML("beforeend", html);
    const entry = /** @type {Element} */ (log.lastElementChild);
    for (const fold of all("[hx-get]", entry)) htmx.process(fold);
    if (ready) continue;
    entry.classList.add("fresh");
    setTimeout(() => entry.classList.remove("fresh"), 700);
    const announcement = document.createElement("p");
    announcement.textContent = kind === "say" || kind === "whisper" ? `${who}: ${text}` : text;
    announcer.append(announcement);
    announcer.children[announcer.childElementCount - MOST_ANNOUNCED - 1]?.remove();
    setTimeout(() => announcement.remove(), 10_000);
  }
  for (const [mark, id] of marks) document.getElementById(`entry-${id}`)?.classList.add(mark);
  trim();
  showTimes(log);
  showWhatFollows(!ready);
  newer.hidden = following;
  follow();
  log.dispatchEvent(new CustomEvent("entries", { bubbles: true, detail: ready }));
}

// Older entries arrive above what is being read, which must stay where it is.
let fromEnd = 0;
on("htmx:beforeSwap", "#log", (_, { target }) => {
  fromEnd = target.matches(".fold") ? NaN : scroller.scrollHeight - scroller.scrollTop;
});
on("htmx:afterSwap", "#log", () => {
  if (!Number.isNaN(fromEnd)) scroller.scrollTop = scroller.scrollHeight - fromEnd;
});

showWhatFollows(false);
follow();

/** An old entry may name a portrait that is no longer served. Its icon lies underneath. */
function dropLostPortraits() {
  for (const picture of all(".avatar img")) if (picture.complete && !picture.naturalWidth) picture.remove();
}
document.addEventListener("error", dropLostPortraits, true);
dropLostPortraits();
