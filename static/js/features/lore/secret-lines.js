// Keeps new text inside a secret callout by starting each line with ">". A callout ends at the first blank line.

/**
 * @typedef {object} Secret
 * @property {string} quote What each of its lines starts with.
 * @property {number} end Where its last line ends.
 */

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => (at ? text.lastIndexOf("\n", at - 1) + 1 : 0);

/**
 * Finds the secret that text typed at this position would belong to.
 * @param {HTMLTextAreaElement} box Its `data-secret-marker` is the server's pattern for a secret's first line.
 * @param {number} at
 * @returns {Secret | undefined}
 */
export function secretAt({ value, dataset }, at) {
  if (!dataset.secretMarker) return;
  const pattern = new RegExp(`^${dataset.secretMarker}`, "i");
  for (let start = lineStart(value, at), isOwnLine = true; ; start = lineStart(value, start - 1), isOwnLine = false) {
    const [line] = value.slice(start).split("\n", 1);
    const marker = pattern.exec(line)?.[0];
    if (marker && start + marker.length <= at) {
      const quote = marker.slice(0, marker.indexOf("[!")).replace(/[^>\s]/g, " ");
      return { quote, end: at + value.slice(at).search(/\n[ \t]*(\n|$)|$/) };
    }
    if (!start || (!isOwnLine && /^[ \t]*$/.test(line))) return;
  }
}

/**
 * Works out what to put in place of a range of the box, so that all of the text stays in any secret that is there.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 * @param {number} from
 */
export function keptInSecret(box, text, from) {
  const quote = secretAt(box, from)?.quote;
  if (!quote || !/[\r\n]/.test(text)) return text;
  const lines = text.replace(/\r\n?|\n/g, `\n${quote}`);
  const before = box.value.slice(lineStart(box.value, from), from);
  if (before.trim()) return lines;
  // The text starts a line, which would otherwise be left blank. What follows it may have its own ">" already.
  const isAhead = /^[ \t]*>/.test(box.value.slice(from)) && lines.endsWith(`\n${quote}`);
  return quote.slice(before.length) + (isAhead ? lines.slice(0, -quote.length) : lines);
}
