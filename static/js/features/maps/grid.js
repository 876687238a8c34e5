// Repeats the server's grid arithmetic, so that a drag can be shown before the server has answered.

import { model, stage } from "./model.js";

/** @typedef {import("./model.js").Point} Point */

export const ROW = Math.sqrt(3) / 2;

const isHex = () => stage().grid.shape.startsWith("hex");
/** @type {(point: Point) => Point} */
const turned = ([x, y]) => (stage().grid.shape === "hex_flat" ? [y, x] : [x, y]);
/** @type {(size: number) => number} */
const lean = (size) => (stage().grid.shape === "square" && size % 2 === 0 ? 0.5 : 0);

/** @type {(point: Point, by: Point, times?: number) => Point} */
export const shifted = ([x, y], [right, down], times = 1) => [x + right * times, y + down * times];
/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
/** @type {(start: Point, end: Point, share: number) => Point} */
export const between = (start, end, share) => shifted(start, shifted(end, start, -1), share);

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} howFar
 * @returns {T | undefined}
 */
export function nearest(things, howFar, within = Infinity) {
  let [found, least] = [/** @type {T | undefined} */ (undefined), within];
  for (const thing of things) {
    const far = howFar(thing);
    if (far <= least) [found, least] = [thing, far];
  }
  return found;
}

/** @type {(point: Point, start: Point, end: Point) => number} */
export function distanceToLine(point, start, end) {
  const [[x, y], [right, down]] = [shifted(point, start, -1), shifted(end, start, -1)];
  const share = (x * right + y * down) / (right * right + down * down || 1);
  return distance(point, between(start, end, Math.min(Math.max(share, 0), 1)));
}

/** @type {(cell: Point) => Point} */
export function centre([column, row]) {
  const [x, y] = isHex() ? turned([column + row / 2, row * ROW]) : [column, row];
  return shifted([x + 0.5, y + 0.5], stage().grid.offset);
}

/** @type {(point: Point) => Point} */
export function cellAt(point) {
  const [along, down] = turned(shifted(point, stage().grid.offset, -1));
  if (!isHex()) return [Math.floor(along), Math.floor(down)];
  const row = Math.floor((down - 0.5) / ROW);
  const nearby = [row, row + 1].map((each) => /** @type {Point} */ ([Math.round(along - 0.5 - each / 2), each]));
  return nearest(nearby, (cell) => distance(centre(cell), point)) ?? nearby[0];
}

/** @type {(cell: Point) => Point[]} */
export function corners(cell) {
  const [sides, first, radius] = isHex() ? [6, Math.PI / 6, 0.5 / ROW] : [4, Math.PI / 4, Math.SQRT1_2];
  return Array.from({ length: sides }, (_, index) => {
    const angle = first + (index * 2 * Math.PI) / sides;
    return shifted(centre(cell), turned([Math.cos(angle), Math.sin(angle)]), radius);
  });
}

/** @type {(cell: Point, size: number) => Point} */
export const standing = (cell, size) => shifted(centre(cell), [1, 1], lean(size));
/** @type {(point: Point, size: number) => Point} */
export const footing = (point, size) => cellAt(shifted(point, [1, 1], -lean(size)));
/** @type {(point: Point, size?: number) => Point} */
export const snapped = (point, size = 1) =>
  stage().grid.shape === "none" ? point : standing(footing(point, size), size);

/**
 * Gives the length of a line as the grid counts it: a step to any neighbouring cell is 1.
 * @type {(one: Point, other: Point) => number}
 */
export function spaces(one, other) {
  if (stage().grid.shape === "none") return distance(one, other);
  const [along, down] = turned(shifted(other, one, -1));
  if (!isHex()) return Math.max(Math.abs(along), Math.abs(down));
  const rows = Math.abs(down) / ROW;
  return Math.max(rows, Math.abs(along) + rows / 2);
}

/**
 * Gives the same length, but on a hex grid it counts whole hexes.
 * @type {(one: Point, other: Point) => number}
 */
export const steps = (one, other) => (isHex() ? Math.round(spaces(snapped(one), snapped(other))) : spaces(one, other));

/** @param {import("./model.js").Token} token */
const level = ({ at, size, altitude }) => altitude + (model.ground[String(footing(at, size))]?.[1] ?? 0);

/**
 * Gives the distance that the rules use for reach. A token is as tall as it is wide.
 * @type {(one: import("./model.js").Token, other: import("./model.js").Token) => number}
 */
export function apart(one, other) {
  const along = Math.floor(steps(one.at, other.at) - (one.size + other.size) / 2 + 1.499);
  const above = level(other) - level(one);
  return Math.max(0, along, above - one.size + 1, -above - other.size + 1);
}

/** @param {number} squares */
export function inUnits(squares) {
  const amount = Number((squares * stage().span).toFixed(1));
  return `${amount} ${stage().unit || (amount === 1 ? "space" : "spaces")}`;
}
