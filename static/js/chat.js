import { byId, on } from "./dom.js";
import { jumpToEnd } from "./log.js";

const box = /** @type {HTMLFormElement} */ (byId("chat")).text;

on("sending", "#chat", () => {
  box.value = "";
  jumpToEnd();
});

on("refused", "#chat", (_, { detail: command }) => {
  box.value ||= command.text;
});
