// Runs the lore editor: it handles the buttons, keeps new text inside a secret, and completes [[links]].

import { all, byId, on } from "../../base/dom.js";
import { forgetDraft } from "../../base/drafts.js";
import { keptInSecret, secretAt } from "./secret-lines.js";
import { uploadPicture } from "../../base/upload.js";

const BOX = "#editor textarea";
// Chrome takes seconds to type more lines than this.
const MOST_LINES_TYPED = 100;

let isWriting = false;

/**
 * Replaces a stretch of the box with exactly this text.
 * @type {(box: HTMLTextAreaElement, text: string, from: number, to: number) => void}
 */
function write(box, text, from, to) {
  box.focus();
  box.setSelectionRange(from, to);
  isWriting = true;
  // Only execCommand leaves the change where Undo can take it back.
  if (text.split("\n").length <= MOST_LINES_TYPED) document.execCommand("insertText", false, text);
  else box.setRangeText(text, from, to, "end");
  isWriting = false;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Adds text at the cursor. All of it is secret if the cursor is in a secret.
 * @type {(box: HTMLTextAreaElement, text: string, from?: number, to?: number) => void}
 */
function put(box, text, from = box.selectionStart, to = box.selectionEnd) {
  write(box, keptInSecret(box, text, from), from, to);
}

/** @param {HTMLTextAreaElement} box */
const openLink = (box) => /\[\[([^\][\n|#/]{0,80})$/.exec(box.value.slice(0, box.selectionStart))?.[1];

on("click", "[data-insert]", (button) => put(button.form.body, button.dataset.insert));

on("beforeinput", BOX, (box, event) => {
  const text = ["insertLineBreak", "insertParagraph"].includes(event.inputType) ? "\n" : (event.data ?? "");
  if (isWriting || !event.cancelable || event.inputType === "insertFromDrop") return;
  if (keptInSecret(box, text, box.selectionStart) === text) return;
  event.preventDefault();
  put(box, text);
});

// Dropped text, and text from some phones' keyboards, can only be corrected once it is in the box.
on("input", BOX, (box, { inputType, data, isComposing }) => {
  const isDropped = inputType === "insertFromDrop";
  if (isWriting || isComposing || !(isDropped || data?.includes("\n"))) return;
  const to = box.selectionEnd;
  const from = isDropped ? box.selectionStart : to - data.length;
  const text = box.value.slice(from, to);
  if (keptInSecret(box, text, from) !== text) put(box, text, from, to);
});

// Emptying a line in the middle of a secret would make the rest of it public, so the line is removed too.
let hadMoreBelow = false;
on("beforeinput", BOX, (box) => {
  const { value, selectionStart, selectionEnd } = box;
  hadMoreBelow = value.slice(selectionEnd, secretAt(box, selectionStart)?.end ?? 0).includes("\n");
});
on("input", BOX, (box, { inputType }) => {
  if (isWriting || !hadMoreBelow || !inputType?.startsWith("delete")) return;
  const start = box.value.lastIndexOf("\n", box.selectionStart - 1);
  const blank = /^\n[ \t]*(?=\n)/.exec(box.value.slice(start))?.[0];
  if (blank) write(box, "", start, start + blank.length);
});

on("click", "[data-secret]", ({ form: { body } }) => {
  const from = body.selectionStart;
  // Ending half-way through a secret would separate the rest of it from its marker.
  const to = secretAt(body, body.selectionEnd)?.end ?? body.selectionEnd;
  const around = secretAt(body, from);
  if (around && around.end >= to) return body.focus();
  const start = around?.end ?? from;
  const chosen = body.value.slice(start, to).replaceAll("\n", "\n> ");
  write(body, `${around ? "" : "\n\n> [!secret]\n> "}${chosen}\n\n`, start, to);
  body.selectionEnd -= 2;
  showPlace();
});

on("click", "[data-end-secret]", ({ form: { body } }) => {
  const end = secretAt(body, body.selectionStart)?.end ?? body.selectionEnd;
  write(body, "\n\n", end, end);
});

/** Says whether the cursor is in a secret. */
function showPlace() {
  const [box] = all(`${BOX}[data-secret-marker]`);
  if (!box) return;
  const isSecret = Boolean(secretAt(box, box.selectionStart));
  box.classList.toggle("in-secret", isSecret);
  byId("in-secret").hidden = !isSecret;
}
document.addEventListener("selectionchange", showPlace);
on("input", BOX, showPlace);

// A marker holds the picture's place, since the cursor may have left a secret by the time that the upload ends.
on("change", "[data-picture]", async (input) => {
  if (!input.files.length) return;
  const { body, page } = input.form;
  const marker = `(Adding picture ${Date.now() % 100000}…)`;
  put(body, marker);
  body.setCustomValidity("A picture is still on its way. Save when it has arrived.");
  const query = new URLSearchParams({ name: input.files[0].name, page: page.value });
  const name = await uploadPicture(input, `lore/pictures?${query}`);
  body.setCustomValidity("");
  const at = body.value.indexOf(marker);
  if (at < 0) return;
  body.setRangeText(name ? `![[${name}]]` : "", at, at + marker.length, "preserve");
  body.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", BOX, async (box) => {
  const typed = openLink(box);
  const offers = byId("completions");
  if (typed === undefined) return offers.replaceChildren();
  const response = await fetch(`lore/titles?${new URLSearchParams({ q: typed })}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (openLink(box) === typed) offers.innerHTML = html.trim();
});

on("click", "[data-complete]", ({ form: { body }, dataset }) => {
  const end = body.selectionStart;
  const closed = body.value.startsWith("]]", end) ? 2 : 0;
  put(body, `${dataset.complete}]]`, end - (openLink(body)?.length ?? 0), end + closed);
});

on("keydown", BOX, (_, event) => {
  const [first] = all("[data-complete]");
  if (!first || event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  first.click();
});

on("click", "[data-discard]", (link) => forgetDraft(link.closest("form")));
