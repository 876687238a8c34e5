// Holds and lists the commands that the server has not yet answered. Typed ones survive a reload.

import { forget, keep, keysFrom, recall } from "../base/device.js";
import { all } from "../base/dom.js";

/**
 * @typedef {(refusal?: string, answer?: any) => void} Settle
 *   Is called with the reason, if the command was refused, and with the whole frame that answered it.
 * @typedef {{words?: string, draft?: string}} About
 *   `words` name it in the list. With the key of the `draft` that it was typed in, it never goes stale.
 * @typedef {About & {command: any, at: number, settle: Settle}} Waiting
 */

// An answer usually comes sooner than this, and then the list never shows.
const SHOWN_AFTER_MS = 1000;
const START = `unsent ${location.pathname} ${document.body.dataset.page} `;

/** @type {Map<string, Waiting>} */
export const outbox = new Map();

function showList() {
  const late = [...outbox.values()].filter(({ at }) => Date.now() - at >= SHOWN_AFTER_MS);
  for (const box of all("#waiting")) {
    const rows = late.map(({ words }) => Object.assign(document.createElement("li"), { textContent: words }));
    box.querySelector("ul").replaceChildren(...rows);
    box.hidden = !late.length;
  }
}

/** @type {(id: string, waiting: Waiting) => void} */
export function addWaiting(id, waiting) {
  outbox.set(id, waiting);
  if (waiting.draft) keep(START + id, waiting);
  setTimeout(showList, SHOWN_AFTER_MS + 50);
}

/** @param {string} id */
export function takeWaiting(id) {
  const waiting = outbox.get(id);
  if (!waiting) return;
  outbox.delete(id);
  forget(START + id);
  showList();
  return waiting;
}

/**
 * Queues the commands that an earlier page left unsent. Each keeps its id, so the server stores it only once.
 * @param {(waiting: Waiting) => Settle} settling
 */
export function resumeWaiting(settling) {
  const kept = keysFrom(START).map((key) => ({ id: key.slice(START.length), ...recall(key) }));
  for (const each of kept.sort((one, other) => one.at - other.at)) {
    addWaiting(each.id, { ...each, settle: settling(each) });
  }
}
