import "./room-alert.js";
import "./room-music.js";
import { all, byId, on } from "./dom.js";
import { openCopy } from "./room-dialog.js";
import { toast } from "./toast.js";
import { upload } from "./upload.js";

/** @type {HTMLDialogElement | null} */
let curtain = null;

// Once for each pause, so that it can be put aside to talk.
on("frame", "body", () => {
  if (byId("pause").hasChildNodes()) curtain ??= openCopy("curtain");
  else {
    curtain?.close();
    curtain = null;
  }
});

// An open dialog's backdrop lies over the safety card, which must work all the same.
on("click", "dialog:not(.curtain)", (dialog, { target, clientX, clientY }) => {
  const [card] = all(".safety");
  const { left, right, top, bottom } = card.getBoundingClientRect();
  if (target === dialog && clientX >= left && clientX <= right && clientY >= top && clientY <= bottom) card.click();
});

on("change", "#new-track", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const address = `tracks?${new URLSearchParams({ name: file.name })}`;
  const progress = (/** @type {number} */ share) => toast(`Uploading: ${Math.round(share * 100)}%`, "done");
  await upload(address, file, Number(input.dataset.megabytes), progress);
  input.value = "";
});
