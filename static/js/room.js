import "./room-alert.js";
import "./room-music.js";
import "./room-safety.js";
import { on } from "./dom.js";
import { toast } from "./toast.js";
import { upload } from "./upload.js";

on("change", "#new-track", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const address = `tracks?${new URLSearchParams({ name: file.name })}`;
  const progress = (/** @type {number} */ share) => toast(`Uploading: ${Math.round(share * 100)}%`, "done");
  await upload(address, file, Number(input.dataset.megabytes), progress);
  input.value = "";
});
