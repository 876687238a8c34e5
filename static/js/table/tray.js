// Runs the dice tray, which builds a roll from taps. It only writes in the chat box, which is sent as usual.

import { box, type } from "./chat.js";
import { byId, on } from "../base/dom.js";

/** @type {Map<string, number>} */
let dice = new Map();
let plus = 0;
let keep = "";

function formula() {
  const terms = [...dice].map(([sides, count], index) =>
    keep && !index ? `${count + 1}d${sides}${keep}${count}` : `${count}d${sides}`,
  );
  return terms.join("+") + (plus > 0 ? `+${plus}` : plus || "");
}

/** @param {(button: HTMLElement) => void} change */
const building = (change) => (/** @type {HTMLElement} */ button) => {
  const [typed, ...label] = box.value.split("#");
  if (typed.trim() !== formula()) [dice, plus, keep] = [new Map(), 0, ""];
  change(button);
  if (!dice.size) dice.set("20", 1);
  type([formula(), label.join("#").trim()].filter(Boolean).join(" # "));
};

on(
  "click",
  "[data-die]",
  building(({ dataset: { die = "" } }) => dice.set(die, (dice.get(die) ?? 0) + 1)),
);
on(
  "click",
  "[data-plus]",
  building(({ dataset }) => {
    plus += Number(dataset.plus);
  }),
);
on(
  "click",
  "[data-keep]",
  building(({ dataset }) => {
    keep = keep === dataset.keep ? "" : (dataset.keep ?? "");
  }),
);
on("click", "[data-clear]", () => type(""));

on("click", "#tray-toggle", (button) => {
  const tray = byId("tray");
  tray.hidden = !tray.hidden;
  button.ariaExpanded = String(!tray.hidden);
});
