// Shows that the check can fail, for each kind of thing that it reads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { faultsIn } from "./faults.mjs";

const TOO_NEW = [
  ["a.css", "a { --ink: light-dark(#000, #fff) }", "light-dark"],
  ["a.css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"],
  ["a.css", "a:not(:has(b)) { top: 0 }", "selectors.has"],
  ["a.css", "a { b { top: 0 } }", "nesting"],
  ["a.css", "a { & b { top: 0 } }", "nesting"],
  ["a.css", "a { height: calc(100dvh - 1px) }", "units_dynamic"],
  ["a.css", "@media (width < 3rem) { a { top: 0 } }", "range_syntax"],
  ["a.css", "@container (min-width: 3rem) { a { top: 0 } }", "container"],
  ["a.css", "a { overflow: clip }", "overflow.clip"],
  ["a.css", "a { appearance: none }", "appearance"],
  ["a.js", "list.at(-1)", ".at "],
  ["a.js", "structuredClone(state)", "structuredClone"],
  ["a.js", "Object.hasOwn(a, 'b')", "hasOwn"],
  ["a.js", "AbortSignal.timeout(5)", "timeout_static"],
  ["a.js", "button.checkVisibility()", "checkVisibility"],
  ["a.js", "all('form:has(input)')", "selectors.has"],
  ["a.js", "map.matches(':focus-visible')", "focus-visible"],
  ["a.js", "on('scrollend', '*', stop)", "scrollend"],
  ["a.js", "/(?<!a)b/", "lookbehind"],
  ["a.jinja", "<div {{ more }} popover>", "popover"],
  ["a.jinja", "<search></search>", "elements.search"],
];

for (const [file, text, feature] of TOO_NEW) {
  test(`refuses ${text}`, () => assert.ok(faultsIn(file, text).join().includes(feature)));
}

const OLD_ENOUGH = [
  ["a.css", "@supports selector(:has(a)) { a:has(b) { top: 0 } }"],
  ["a.css", "a { -webkit-appearance: none; appearance: none }"],
  ["a.js", "const { at } = entry; form.requestSubmit(); list?.flatMap(String)"],
  ["a.jinja", "<dialog open></dialog>"],
];

for (const [file, text] of OLD_ENOUGH) test(`passes ${text}`, () => assert.deepEqual(faultsIn(file, text), []));
