// Fails if a style sheet, script or template needs more than Safari 15 and Chrome 90 have.
// Usage: node .ci/browsers/check.mjs [ROOT]

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { isAllowed } from "./allowed.mjs";
import { featuresOfMarkup } from "./markup.mjs";
import { featuresOfScript } from "./scripts.mjs";
import { featuresOfStyles } from "./styles.mjs";
import { lacking } from "./support.mjs";

const READERS = { ".css": featuresOfStyles, ".js": featuresOfScript, ".jinja": featuresOfMarkup };

function faultsIn(file, text) {
  const passes = (path) => !lacking(path).length || isAllowed(path, file);
  return READERS[extname(file)](text)
    .filter(({ paths }) => !paths.some(passes))
    .map(({ line, paths: [path] }) => `${file}:${line}: ${path} is missing from ${lacking(path).join(", ")}`);
}

const root = process.argv[2] ?? ".";
const files = ["static", "templates"]
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => extname(file) in READERS)
  .sort();
const faults = new Set(files.flatMap((file) => faultsIn(file, readFileSync(join(root, file), "utf8"))));

if (faults.size) {
  console.error([...faults].join("\n"));
  console.error("\nUse something older, or put mere polish inside @supports. See .ci/browsers/allowed.mjs.");
  process.exit(1);
}
console.log(`${files.length} files suit the oldest browsers.`);
