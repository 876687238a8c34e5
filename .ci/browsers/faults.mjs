// Lists what one file uses that the oldest browsers lack.

import { extname } from "node:path";
import { isAllowed } from "./allowed.mjs";
import { featuresOfMarkup } from "./markup.mjs";
import { featuresOfScript } from "./scripts.mjs";
import { featuresOfStyles } from "./styles.mjs";
import { lacking } from "./support.mjs";

export const READERS = { ".css": featuresOfStyles, ".js": featuresOfScript, ".jinja": featuresOfMarkup };

export function faultsIn(file, text) {
  const passes = (path) => !lacking(path).length || isAllowed(path, file);
  return READERS[extname(file)](text)
    .filter(({ paths }) => !paths.some(passes))
    .map(({ line, paths: [path] }) => `${file}:${line}: ${path} is missing from ${lacking(path).join(", ")}`);
}
