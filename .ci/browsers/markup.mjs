// Finds the elements and attributes that a template uses.

import { data } from "./support.mjs";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;
const TAG = /<([a-z][a-z0-9]*)((?:"[^"]*"|'[^']*'|[^>"'])*)>/g;
const ATTRIBUTE = /([a-z][\w:-]*)(?:=("[^"]*"|'[^']*'))?/g;

export function featuresOfMarkup(text) {
  const html = text.replace(JINJA, (code) => code.replace(/[^\n]/g, " "));
  const found = [];
  for (const { 1: tag, 2: attributes, index } of html.matchAll(TAG)) {
    const line = html.slice(0, index).split("\n").length;
    const element = `html.elements.${tag}`;
    found.push({ line, paths: [element] });
    for (const [, name, quoted = ""] of attributes.matchAll(ATTRIBUTE)) {
      const path = data.html.elements[tag]?.[name] ? `${element}.${name}` : `html.global_attributes.${name}`;
      const value = quoted.slice(1, -1).trim();
      for (const each of [path, `${path}.${value}`, `${element}.${name}_${value}`]) found.push({ line, paths: [each] });
    }
  }
  return found;
}
