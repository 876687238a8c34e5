// Joins the map to the table's page. The rest of the map's code is fetched once there is a map, or a file for one.

import { all, byId, on } from "../../base/dom.js";
import { refreshDialog } from "../../table/dialog.js";
import { framesForMap } from "./loader.js";

const BUILDING_TOOLS = ["draw", "fog", "wall", "ground", "foes", "select"];

let mapId = "";

const toMap = framesForMap(() => {
  document.head.append(/** @type {HTMLTemplateElement} */ (byId("map-scripts")).content);
  return import("./table.js");
});

on("received", "body", (_, event) => {
  const frame = event.detail;
  toMap(frame);
  if (frame.gesture) event.preventDefault();
  if (frame.map?.about && "stage" in frame.map.about) mapId = frame.map.about.stage?.id ?? "";
  if (frame.entries?.some((/** @type {{kind: string}} */ { kind }) => kind === "map")) refreshDialog();
});

// Most changes to a map are not in the log, so on the Map tab the server finds the latest one.
on("aim-undo", "[data-tab=map]", (_, { detail: chosen }) => {
  const own = BUILDING_TOOLS.includes(all("#map-tools [name=tool]:checked")[0]?.value);
  if (mapId) chosen.command = { command: "undo", entry: "", map: mapId, own };
});

on("change", "[data-map-upload]", async (input) => (await import("./upload.js")).uploadMap(input));
