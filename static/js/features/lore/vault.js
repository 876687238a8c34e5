// Imports notes. A folder is sent as one bundle: a line of JSON that lists its files, and then the files.

import { byId } from "../../base/dom.js";
import { showProgress, upload } from "../../base/upload.js";

const MEGABYTES = 100;

const pathOf = (/** @type {File} */ file) => file.webkitRelativePath || file.name;

/**
 * Picks the files to send: every note, then pictures and then the rest, for as long as they fit.
 * @param {File[]} chosen
 * @param {number} room In bytes.
 */
function thatFit(chosen, room) {
  const visible = chosen.filter((file) => !/(^|\/)\./.test(pathOf(file)));
  const sent = new Set(visible.filter((file) => /\.(md|markdown)$/i.test(file.name)));
  let left = [...sent].reduce((rest, file) => rest - file.size, room);
  const pictures = visible.filter((file) => /\.(png|jpe?g|webp|gif|hei[cf])$/i.test(file.name));
  for (const file of [...pictures, ...visible]) {
    if (sent.has(file) || file.size > left) continue;
    sent.add(file);
    left -= file.size;
  }
  return sent;
}

/**
 * Packs the files for sending. One that is left out is listed with a size of null, so that the report can name it.
 * @param {File[]} chosen
 */
function packed(chosen) {
  if (chosen.length === 1 && /\.zip$/i.test(chosen[0].name)) return new Blob(chosen, { type: "application/zip" });
  const longestList = new Blob([JSON.stringify(chosen.map((file) => [pathOf(file), Number.MAX_SAFE_INTEGER]))]);
  const sent = thatFit(chosen, MEGABYTES * 2 ** 20 - longestList.size);
  const list = JSON.stringify(chosen.map((file) => [pathOf(file), sent.has(file) ? file.size : null]));
  return new Blob([list, "\n", ...chosen.filter((file) => sent.has(file))], { type: "application/octet-stream" });
}

/** @param {any} input The file field in which the notes were chosen. */
export async function importNotes(input) {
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
  const html = await upload("lore/import", packed([...input.files]), MEGABYTES, (share) => show("Uploading", share));
  clearInterval(asking);
  bar.hidden = true;
  report.innerHTML = html ?? "";
  input.value = "";
}
