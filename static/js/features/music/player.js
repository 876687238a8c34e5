// Plays the track that the music panel names, from the point that everyone else has reached, and uploads new tracks.

import { byId, on } from "../../base/dom.js";
import { choice } from "../../table/choices.js";
import { toast } from "../../base/toast.js";
import { upload } from "../../base/upload.js";

const player = Object.assign(new Audio(), { id: "player", loop: true });
const allow = byId("allow-sound");
let loaded = "";
document.body.append(player);

function follow() {
  const { track, since } = byId("music").dataset;
  const volume = Number(choice("volume")) / 100;
  // The volume is squared so that the slider's steps sound even.
  player.volume = volume ** 2;
  if (!track || !volume || byId("pause").hasChildNodes()) {
    player.pause();
    allow.hidden = true;
  } else if (loaded !== `${track} ${since}`) {
    loaded = `${track} ${since}`;
    player.src = `tracks/${track}`;
    play();
  } else if (player.paused) play();
}

function catchUp() {
  const elapsed = Date.now() / 1000 - Number(byId("music").dataset.since);
  if (elapsed > 0 && player.duration && Number.isFinite(player.duration))
    player.currentTime = elapsed % player.duration;
}

async function play() {
  catchUp();
  try {
    await player.play();
    allow.hidden = true;
  } catch (error) {
    allow.hidden = !(error instanceof DOMException && error.name === "NotAllowedError");
  }
}

player.addEventListener("loadedmetadata", catchUp);
player.addEventListener("error", () => {
  if (byId("music").dataset.track) toast("This device could not play the music.");
});
// A phone stops the sound when its screen locks, and may want a tap before it plays again.
document.addEventListener("visibilitychange", () => document.hidden || follow());
document.addEventListener("click", () => allow.hidden || follow());
on("input", "[data-choice=volume]", follow);
on("frame", "body", (_, { detail: { panels, ready } }) => {
  // A lost connection may have cut the file short.
  if (ready && player.error) loaded = "";
  if (panels?.music || panels?.pause) follow();
});

on("change", "#new-track", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const address = `tracks?${new URLSearchParams({ name: file.name })}`;
  const progress = (/** @type {number} */ share) => toast(`Uploading: ${Math.round(share * 100)}%`, "done");
  await upload(address, file, Number(input.dataset.megabytes), progress);
  input.value = "";
});
