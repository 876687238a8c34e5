// Finds the features that a script uses. Types are unknown here, so a member is judged by its name: it passes if
// anything old enough has that name. `tsc` knows the types, and holds the language's own library to ES2021.

import { parse } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { data, lacking, within } from "./support.mjs";

const GLOBALS = new Map();
const MEMBERS = new Map();
const EVENTS = new Map();
const add = (index, name, path) => index.set(name, [...(index.get(name) ?? []), path]);

for (const [root, owners] of [
  ["api", data.api],
  ["javascript.builtins", data.javascript.builtins],
  ["javascript.builtins.Intl", data.javascript.builtins.Intl],
]) {
  for (const [owner, members] of within(owners)) {
    add(GLOBALS, owner, `${root}.${owner}`);
    // A missing class is caught where it is reached. Its members' names would only clash with ours.
    if (lacking(`${root}.${owner}`).length) continue;
    for (const [name] of within(members)) {
      const path = `${root}.${owner}.${name}`;
      if (name.endsWith("_event")) add(EVENTS, name.replace("_event", ""), path);
      else add(MEMBERS, name, path);
      if (owner === "Window") add(GLOBALS, name, path);
    }
  }
}

const REGULAR_EXPRESSIONS = [
  [({ pattern }) => /\(\?<[=!]/.test(pattern), "javascript.regular_expressions.lookbehind_assertion"],
  [({ pattern }) => /\(\?[ims-]+:/.test(pattern), "javascript.regular_expressions.modifier"],
  [({ flags }) => flags.includes("v"), "javascript.builtins.RegExp.unicodeSets"],
];

/** Lists the names that a script gives to its own variables and properties. */
function namesIn(tree) {
  const names = new Set();
  full(tree, (node) => {
    const own = {
      VariableDeclarator: () => [node.id],
      FunctionDeclaration: () => [node.id, ...node.params],
      FunctionExpression: () => node.params,
      ArrowFunctionExpression: () => node.params,
      AssignmentPattern: () => [node.left],
      ArrayPattern: () => node.elements,
      ObjectPattern: () => node.properties.flatMap(({ key, value }) => [key, value]),
      ObjectExpression: () => node.properties.map(({ key }) => key),
      ClassDeclaration: () => [node.id, ...node.body.body.map(({ key }) => key)],
      ImportDeclaration: () => node.specifiers.map(({ local }) => local),
    }[node.type];
    for (const each of own?.() ?? []) names.add(each?.name);
  });
  return names;
}

function pathsOfMember({ object, property, computed }, isCalled) {
  if (computed) return [];
  const { name } = property;
  const isStatic = (path) => path.endsWith(`.${object.name}.${name}`);
  const ofGlobal = [
    ...(MEMBERS.get(name) ?? []).filter(isStatic),
    ...(MEMBERS.get(`${name}_static`) ?? []).filter((path) => path.startsWith(`api.${object.name}.`)),
  ];
  if (ofGlobal.length) return ofGlobal;
  // Plain words, such as `at` and `target`, also name the fields of our own data.
  return isCalled || /[A-Z]/.test(name) || ["inert", "submitter", "popover"].includes(name)
    ? (MEMBERS.get(name) ?? [])
    : [];
}

/** Gives one list of paths for each feature that the node uses. */
function featuresOf(node, ancestors, ownNames) {
  const parent = ancestors.at(-2);
  const isCalled = parent?.callee === node;
  const selectorsIn = (text) => [...text.matchAll(/(?<=[\w\])*]|^| )::?([a-z][a-z-]+)/g)];
  switch (node.type) {
    case "Identifier":
      return ownNames.has(node.name) ? [] : [GLOBALS.get(node.name) ?? []];
    case "MemberExpression":
      return ownNames.has(node.property.name) && !isCalled ? [] : [pathsOfMember(node, isCalled)];
    case "CallExpression":
      return ["on", "addEventListener"].includes(node.callee.name ?? node.callee.property?.name)
        ? [EVENTS.get(node.arguments[0]?.value) ?? []]
        : [];
    case "StaticBlock":
      return [["javascript.classes.static.initialization_blocks"]];
    case "AwaitExpression":
      return ancestors.some(({ type }) => type.includes("Function")) ? [] : [["javascript.operators.await.top_level"]];
    case "TemplateElement":
      return selectorsIn(node.value.raw).map(([, name]) => [`css.selectors.${name}`]);
    case "Literal":
      if (node.regex) return REGULAR_EXPRESSIONS.filter(([uses]) => uses(node.regex)).map(([, path]) => [path]);
      return selectorsIn(String(node.value)).map(([, name]) => [`css.selectors.${name}`]);
    default:
      return [];
  }
}

/** Syntax from after ES2022 is not parsed, so it fails the check with a SyntaxError. */
export function featuresOfScript(text) {
  const tree = parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true });
  const ownNames = namesIn(tree);
  const found = [];
  fullAncestor(tree, (node, ancestors) => {
    for (const paths of featuresOf(node, ancestors, ownNames)) {
      if (paths.length) found.push({ line: node.loc.start.line, paths });
    }
  });
  return found;
}
