// The GM's Undo button, and the notice that says what it took back.

import { all, announce, on } from "../base/dom.js";
import { toast } from "../base/toast.js";

let isUndoing = false;

const lastUndoable = () => all("#log > .entry:not(.undone) > .undo").pop();

/** Points the button at the latest entry that can be undone, unless a feature sets a command of its own. */
function aim() {
  const [button] = all("#undo");
  if (!button) return;
  const chosen = { command: null };
  announce("aim-undo", chosen);
  const last = !chosen.command && lastUndoable();
  button.disabled = !(chosen.command || last);
  button.dataset.send = chosen.command ? JSON.stringify(chosen.command) : (last?.dataset.send ?? "");
  button.title = last ? `Undo: ${last.parentElement.querySelector(".text").textContent}` : "";
}

on("sending", "*", (_, { detail: command }) => {
  isUndoing = command.command === "undo";
});

on("frame", "body.gm", (_, { detail: frame }) => {
  aim();
  const entry = isUndoing && frame.ack && frame.entries?.find((/** @type {any} */ each) => each.kind === "undo");
  if (!entry) return;
  toast(entry.text, "done", { label: "Redo", run: () => all(`#entry-${entry.id} > .redo`)[0]?.click() });
});
on("tab", "body.gm", aim);
// A feature's choice may depend on something that changed with no event here, such as a tool picked by a key.
addEventListener("click", aim, { capture: true });
