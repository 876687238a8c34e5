import "./morph.js";
import "./page.js";
import { on } from "./dom.js";
import { toast } from "./toast.js";

const LARGEST_UPLOAD = 25 * 2 ** 20;

/** @type {(form: HTMLFormElement, id: string) => void} */
function setPortrait(form, id) {
  form.portrait.value = id;
  htmx.trigger(form, "change");
}

// Safari leaves the focus in a field when a button is tapped, which would shield that field from the surprise.
on("click", "[id^=surprise]", (button) => button.focus());

on("click", "[data-no-portrait]", (button) => setPortrait(button.form, ""));

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  if (!file) return;
  // The server would hang up part-way, and the browser would not show why.
  if (file.size > LARGEST_UPLOAD) return toast("A portrait can be 25 MB at most.");
  toast("Uploading…", "done");
  try {
    const headers = { "X-CSRFToken": input.form.csrfmiddlewaretoken.value, "Content-Type": "application/octet-stream" };
    const response = await fetch(input.dataset.upload, { method: "POST", headers, body: file });
    if (response.ok) setPortrait(input.form, await response.text());
    else toast(response.status === 400 ? await response.text() : "The portrait could not be stored. Reload the page.");
  } catch {
    toast("The server cannot be reached. Try again in a moment.");
  }
  input.value = "";
});
