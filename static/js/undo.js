// The GM's Undo button, which acts on what they are working on, and the notice that says what it took back.

import { all, on } from "./dom.js";
import { toast } from "./toast.js";

const BUILDING_TOOLS = ["draw", "fog", "wall", "ground", "foes", "select"];

let mapId = "";
let isUndoing = false;

const lastUndoable = () => all("#log > .entry:not(.undone) > .undo").pop();

/** Most changes to a map are not in the log, so there the server finds the latest. */
function aim() {
  const [button] = all("#undo");
  if (!button) return;
  const map = document.body.dataset.tab === "map" && mapId;
  const last = !map && lastUndoable();
  const own = BUILDING_TOOLS.includes(all("#map-tools [name=tool]:checked")[0]?.value);
  button.disabled = !(map || last);
  button.dataset.send = map ? JSON.stringify({ command: "undo", entry: "", map, own }) : (last?.dataset.send ?? "");
  button.title = last ? `Undo: ${last.parentElement.querySelector(".text").textContent}` : "";
}

on("sending", "*", (_, { detail: command }) => {
  isUndoing = command.command === "undo";
});

on("frame", "body.gm", (_, { detail: frame }) => {
  if (frame.map?.about && "stage" in frame.map.about) mapId = frame.map.about.stage?.id ?? "";
  aim();
  const entry = isUndoing && frame.ack && frame.entries?.find((/** @type {any} */ each) => each.kind === "undo");
  if (!entry) return;
  toast(entry.text, "done", { label: "Redo", run: () => all(`#entry-${entry.id} > .redo`)[0]?.click() });
});
on("tab", "body.gm", aim);
// The tool in hand may have been picked by a key, which fires no event here.
addEventListener("click", aim, { capture: true });
