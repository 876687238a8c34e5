// Asks for the faces of real dice. The server says which dice a command needs, and it is sent again with their faces.

import { all, byId } from "../../base/dom.js";
import { choice } from "../../table/choices.js";
import { copyOf, openCopy } from "../../table/popups.js";
import { wrapSend } from "../../table/commands.js";

/** @typedef {{label: string, sides: number[], note?: string}} Handful */

/** @param {Handful} handful */
function fieldsFor({ label, sides, note = "" }) {
  const group = copyOf("dice-handful");
  group.querySelector("legend").textContent = label;
  group.querySelector("small").textContent = note;
  for (const most of sides) {
    const face = copyOf("dice-face");
    face.querySelector("span").textContent = `d${most}`;
    // A real d10 shows its top face as 0, and percentile dice show theirs as 00.
    Object.assign(face.querySelector("input"), { min: most === 10 || most === 100 ? 0 : 1, max: most });
    group.querySelector(".row").append(face);
  }
  return group;
}

/** Moves on once another digit would be too much for the die. On a d100, a 0 may start "07" or "00". */
function advance(/** @type {any} */ { target: field, currentTarget: dialog }) {
  if (field.max === "10" && field.value === "0") field.value = "10";
  if (field.max === "100" && field.value === "00") field.value = "100";
  const isWhole = field.value * 10 > Number(field.max) || /^0\d/.test(field.value);
  if (!field.validity.valid || !isWhole) return;
  const stops = all("input, .primary", dialog);
  stops[stops.indexOf(field) + 1].focus();
}

wrapSend((send) => (command, settle, about) => {
  if (!("allowed" in byId("real-dice").dataset && choice("real-dice"))) return send(command, settle, about);
  /** @type {(refusal?: string, answer?: {dice?: Handful[]}) => void} */
  const askForFaces = (refusal, answer) => {
    const handfuls = answer?.dice;
    if (!handfuls) return settle(refusal, answer);
    const dialog = openCopy("dice-question", (copy) => all(".handfuls", copy)[0].append(...handfuls.map(fieldsFor)));
    dialog.addEventListener("input", advance);
    dialog.addEventListener("close", () => {
      // An empty refusal shows no message: the roller cancelled.
      if (!dialog.returnValue) return settle("");
      const faces = all("input", dialog).map((field) => field.valueAsNumber);
      send(dialog.returnValue === "typed" ? { ...command, real_dice: faces } : command, settle, about);
    });
  };
  send({ ...command, real_dice: [] }, askForFaces, about);
});
