// Importing notes. A folder goes as one bundle: a line of JSON that lists its files, and then the files.

import { byId, on } from "./dom.js";
import { showProgress, upload } from "./upload.js";

/** @param {File[]} chosen */
function packed(chosen) {
  if (chosen.length === 1 && /\.zip$/i.test(chosen[0].name)) return new Blob(chosen, { type: "application/zip" });
  // What the server would leave out anyway is listed, but not sent.
  const sent = (/** @type {File} */ file) =>
    /\.(md|markdown|png|jpe?g|webp|gif)$/i.test(file.name) && !file.webkitRelativePath.includes("/.");
  const list = chosen.map((file) => [file.webkitRelativePath || file.name, sent(file) ? file.size : 0]);
  return new Blob([JSON.stringify(list), "\n", ...chosen.filter(sent)], { type: "application/octet-stream" });
}

on("change", "[data-vault]", async (input) => {
  if (!input.files.length) return;
  const [bar, report] = [byId("importing"), byId("report")];
  /** @type {(words: string, share: number) => void} */
  const show = (words, share) => showProgress(bar, words, share);
  bar.hidden = false;
  report.replaceChildren();
  const asking = setInterval(async () => {
    const response = await fetch("lore/import?progress").catch(() => null);
    const { done, total } = response?.ok ? await response.json() : { done: 0, total: 0 };
    if (total) show(`Read ${done} of ${total} files`, done / total);
  }, 500);
  const html = await upload("lore/import", packed([...input.files]), 100, (share) => show("Uploading", share));
  clearInterval(asking);
  bar.hidden = true;
  report.innerHTML = html ?? "";
  input.value = "";
});
