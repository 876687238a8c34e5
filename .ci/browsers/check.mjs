// Fails if a style sheet, script or template needs more than Safari 15 and Chrome 90 have.
// Usage: node .ci/browsers/check.mjs [ROOT]

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { faultsIn, READERS } from "./faults.mjs";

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
