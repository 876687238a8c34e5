// Finds the features that a style sheet uses. Each finding is a line, and the paths in MDN's data that it could be.

import { parse, walk } from "css-tree";
import { data, within } from "./support.mjs";

/** Gives each function's name its paths, such as "css.types.color.oklch". */
function functionsIn(feature, path, found = new Map()) {
  for (const [name, inner] of within(feature)) {
    found.set(name, [...(found.get(name) ?? []), `${path}.${name}`]);
    functionsIn(inner, `${path}.${name}`, found);
  }
  return found;
}
const FUNCTIONS = functionsIn(data.css.types, "css.types");

// MDN files some syntax under a description instead of its name.
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

function pathsOf(node, { declaration, rule, function: inFunction }) {
  const property = declaration && `css.properties.${declaration.property}`;
  switch (node.type) {
    case "Atrule":
      return [rule ? "css.selectors.nesting" : `css.at-rules.${node.name}`];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    // The parser leaves a nested rule unread, unless it starts with "&".
    case "Raw":
      return declaration ? [] : ["css.selectors.nesting"];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      if (inFunction && node.name === "from") return [`css.types.color.${inFunction.name}.relative_syntax`];
      return property ? [`${property}.${node.name}`] : [];
    case "Operator":
      return declaration?.property === "content" && node.value === "/" ? [`${property}.alt_text`] : [];
    case "Function":
      return FUNCTIONS.get(node.name) ?? [];
    case "Dimension":
      return [`css.types.length.${UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
}

const hasPrefixedTwin = (node, block) =>
  node.type === "Declaration" && block?.children.some((each) => each.property === `-webkit-${node.property}`);

/** What is inside `@supports` is left out: it is for the browsers that pass that test. */
export function featuresOfStyles(text) {
  const found = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (hasPrefixedTwin(node, this.block)) return walk.skip;
    const paths = pathsOf(node, this);
    if (paths.length) found.push({ line: node.loc.start.line, paths });
  });
  return found;
}
