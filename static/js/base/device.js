// Keeps unsaved work in this browser for the person who is signed in. It is deleted once they are not.

const PREFIX = "unsaved ";
const OWNER = "owner of unsaved work";
const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

/**
 * @param {string} key
 * @returns {any} What was kept, with the time `at` which it was, or null.
 */
export const recall = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");

/** @type {(key: string, value: object) => void} */
export const keep = (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify({ at: Date.now(), ...value }));

/** @param {string} key */
export const forget = (key) => localStorage.removeItem(PREFIX + key);

/** @param {string} start */
export const keysFrom = (start) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));

// An error page may not know who is signed in.
const { user } = document.documentElement.dataset;
if (user !== undefined) {
  const isAnothers = localStorage.getItem(OWNER) !== user;
  for (const key of keysFrom("")) if (isAnothers || Date.now() - recall(key).at > KEPT_MS) forget(key);
  localStorage.setItem(OWNER, user);
}
