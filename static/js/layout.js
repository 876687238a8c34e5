// Tells the style sheets what the table holds, by classes on <html>. It stands in for :has(), which older browsers lack.

/** Each class is set while anything matches its selector. */
const CLASSES = {
  "has-fight": "#banner > *",
  "has-character": "#vitals > *",
  "has-call": "#call > *",
  "has-own-call": "#call > :not(.for-another)",
  "has-newer-entries": "#newer:not([hidden])",
  "has-open-tray": "#tray:not([hidden])",
  "has-map": "#map-bar > *",
  "has-open-map": "#map:not([hidden])",
  "has-aim": "#call .aimed",
  "has-other-targets": "#call .aimed-elsewhere",
  "has-cast": ".card",
  "has-rolls": "#rolls .lines > .rolled",
  "has-music": "#music[data-track]",
};

const root = document.documentElement;

function setClasses() {
  for (const [name, selector] of Object.entries(CLASSES)) root.classList.toggle(name, !!root.querySelector(selector));
}

new MutationObserver(setClasses).observe(root, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "hidden", "data-track"],
});
setClasses();
