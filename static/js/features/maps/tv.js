// Shows the map on the TV. Nobody is there to pan it, so it keeps all that is explored in view.

import { byId } from "../../base/dom.js";
import { viewport } from "./camera.js";
import { html } from "./elements.js";
import { model } from "./model.js";
import { fit, show } from "./view.js";

const holder = byId("map");
holder.append(html("link", { rel: "stylesheet", href: holder.dataset.styles }), viewport);
new ResizeObserver(() => requestAnimationFrame(() => model.about.stage && fit())).observe(viewport);

/** @param {import("./model.js").Frame} frame */
export async function receive(frame) {
  const changed = await show(frame);
  holder.hidden = !model.about.stage;
  if (changed.about && model.about.stage) fit();
}
