import "./boost.js";
import "./chat.js";
import "./commands.js";
import "./tabs.js";
import "./keys.js";
import "./missed.js";
import "./tray.js";
import "./shown.js";
import "./undo.js";
import "./whispers.js";
import "./editor.js";
import "./vault.js";
import "./nights.js";
import "./recaps.js";
import "./room.js";
import { openDialog, refreshDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { showEntries } from "./log.js";
import { refreshLore } from "./lore.js";
import { framesForMap } from "./maps.js";
import { morph } from "./morph.js";
import { connect } from "./socket.js";
import { markTurn } from "./turn.js";

const toMap = framesForMap(() => {
  document.head.append(/** @type {HTMLTemplateElement} */ (byId("map-scripts")).content);
  return import("./map/table.js");
});

connect((frame) => {
  toMap(frame);
  if (frame.gesture) return;
  for (const [id, html] of Object.entries(frame.panels ?? {})) {
    const panel = document.getElementById(id);
    if (panel) morph(panel, html);
    htmx.trigger(document.body, `panel-${id}`);
  }
  if (frame.panels) markTurn();
  if (frame.panels || frame.lore || frame.entries?.some(({ kind }) => kind === "map")) refreshDialog();
  if (frame.lore || frame.ready) refreshLore();
  if (frame.show && !frame.ready && !document.body.matches(".gm")) openDialog(`lore/${frame.show}?shown`);
  showEntries(frame);
  document.body.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: frame }));
});

byId("main").inert = false;
