// Says that the sky is in sight once the first frame has come, and marks the Omens tab when there is a new omen.

import { byId, on } from "../../base/dom.js";
import { markUnread } from "../../table/tabs.js";

on("frame", "body", (_, { detail: { ready, panels } }) => {
  if (ready) byId("sky").textContent = "You are watching the sky.";
  else if (panels?.omen) markUnread("omens");
});
