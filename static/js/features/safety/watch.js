// Connects the safety card to the table, on a campaign's other pages: the plan, the builder and so on.

import "./card.js";
import { announce, byId, on } from "../../base/dom.js";
import { connect, send } from "../../table/socket.js";
import { toast } from "../../base/toast.js";

const PANELS = ["pause", "boundaries"];

// socket.js reads its addresses from the body.
Object.assign(document.body.dataset, byId("watch").dataset);

connect((frame) => {
  for (const id of PANELS) if (frame.panels?.[id]) byId(id).outerHTML = frame.panels[id];
  announce("frame", frame);
});

on("click", "#watch [data-send], .curtain [data-send]", (button) => {
  send(JSON.parse(button.dataset.send), (refusal) => refusal && toast(refusal));
});
