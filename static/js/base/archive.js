// Imports a campaign's archive or a character's file. The server answers with the address to go to next.

import { byId, on } from "./dom.js";
import { toast } from "./toast.js";
import { showProgress, upload } from "./upload.js";

on("click", "[data-slow]", () => toast("Gathering it. The download starts when it is ready.", "done"));

on("change", "[data-character-file]", async (input) => {
  const [file] = input.files;
  const next = file && (await upload(input.dataset.characterFile, file, 2, () => toast("Importing…", "done")));
  input.value = "";
  if (next) location.assign(next);
});

on("change", "[data-archive]", async (input) => {
  const [[file], address, bar] = [input.files, input.dataset.archive, byId("arriving")];
  if (!file) return;
  /** @type {(words: string, share: number) => void} */
  const show = (words, share) => showProgress(bar, words, share);
  const ask = async () => {
    const response = await fetch(address).catch(() => null);
    return response?.ok ? response.json() : { megabytes: Infinity };
  };
  show("Uploading", 0);
  bar.hidden = false;
  input.disabled = true;
  const asking = setInterval(async () => {
    const { done, total } = await ask();
    if (done) show("Unpacking", done / total);
  }, 1000);
  const { megabytes } = await ask();
  const table = await upload(address, file, megabytes, (share) => show(share < 1 ? "Uploading" : "Checking", share));
  clearInterval(asking);
  bar.hidden = true;
  input.disabled = false;
  input.value = "";
  if (table) location.assign(table);
});
