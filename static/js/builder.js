import "./morph.js";
import "./page.js";
import { on } from "./dom.js";
import { uploadPicture } from "./upload.js";

/** @type {(form: HTMLFormElement, id: string) => void} */
function setPortrait(form, id) {
  form.portrait.value = id;
  htmx.trigger(form, "change");
}

// Safari leaves the focus in a field when a button is tapped, which would shield that field from the surprise.
on("click", "[id^=surprise]", (button) => button.focus());

on("click", "[data-no-portrait]", (button) => setPortrait(button.form, ""));

on("change", "[data-upload]", async (input) => {
  const id = await uploadPicture(input, input.dataset.upload);
  if (id) setPortrait(input.form, id);
});
