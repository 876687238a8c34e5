// The lore editor: its buttons, completion of [[links]], and a draft that outlives the page.

import { all, byId, on } from "./dom.js";
import { toast } from "./toast.js";
import { uploadPicture } from "./upload.js";

const draftKey = () => `draft ${document.body.dataset.page} ${all("#editor [name=page]")[0]?.value}`;

/** @type {(box: HTMLTextAreaElement, text: string, from?: number, to?: number) => void} */
function put(box, text, from = box.selectionStart, to = box.selectionEnd) {
  box.focus();
  box.setRangeText(text, from, to, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLTextAreaElement} box */
const openLink = (box) => /\[\[([^\][\n|#/]{0,80})$/.exec(box.value.slice(0, box.selectionStart))?.[1];

on("click", "[data-insert]", (button) => put(button.form.body, button.dataset.insert));

on("click", "[data-secret]", ({ form: { body } }) => {
  const chosen = body.value.slice(body.selectionStart, body.selectionEnd);
  put(body, `\n\n> [!secret]\n> ${chosen.replaceAll("\n", "\n> ")}\n\n`);
  body.selectionEnd -= 2;
});

on("change", "[data-picture]", async (input) => {
  const { form } = input;
  const query = new URLSearchParams({ name: input.files[0]?.name, page: form.page.value });
  const name = await uploadPicture(input, `lore/pictures?${query}`);
  if (name) put(form.body, `![[${name}]]`);
});

on("input", "#editor textarea", async (box) => {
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

on("keydown", "#editor textarea", (_, event) => {
  const [first] = all("[data-complete]");
  if (!first || event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  first.click();
});

// The draft holds what the page was when the edit began, so it still merges with whatever has been saved since.
on("input", "#editor", (form) => {
  const fields = all("[name]:not([type=checkbox])", form).map((field) => [field.name, field.value]);
  sessionStorage.setItem(draftKey(), JSON.stringify(fields));
});

on("arrived", "#lore", () => {
  const [form] = all("#editor");
  const draft = form && sessionStorage.getItem(draftKey());
  if (!draft) return;
  for (const [name, value] of JSON.parse(draft)) form.elements[name].value = value;
  toast("This is the draft that you had not saved.", "done");
});

for (const [type, selector] of [
  ["lore-saved", "#editor"],
  ["click", "[data-discard]"],
]) {
  on(type, selector, () => sessionStorage.removeItem(draftKey()));
}
