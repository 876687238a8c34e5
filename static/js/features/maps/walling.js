// Defines the GM's tools for walls, doors and windows.

import { button, ONCE } from "./elements.js";
import { distance, distanceToLine, nearest } from "./grid.js";
import { give, setting, take } from "./hand.js";
import { fingertip } from "./input.js";
import { isDoor, model } from "./model.js";
import { sketch, spanning, stroking, wipe } from "./strokes.js";
import { hint } from "./token-bar.js";
import { toCorner } from "./tools.js";

/** @typedef {import("./model.js").Point} Point */

const KINDS = { wall: "Wall", door: "Door", window: "Window", secret: "Secret door" };
let chosen = "";

/** @param {Point} point */
const wallAt = (point) =>
  nearest(
    Object.entries(model.walls),
    ([, { start, end }]) => distanceToLine(point, start, end),
    fingertip() * 0.7,
  )?.[0];

/**
 * Snaps a point. The end of another wall comes first, since tokens can see through the smallest gap.
 * @type {(point: Point) => Point}
 */
function snap(point) {
  const ends = Object.values(model.walls).flatMap(({ start, end }) => [start, end]);
  const joined = nearest(ends, (end) => distance(end, point), Math.min(fingertip() * 0.7, 0.4));
  return joined ?? (setting("snap").checked ? toCorner(point) : point);
}

/** @param {string} kind */
const building = (kind) =>
  spanning(
    kind === "wall" ? "Tap from corner to corner, or drag." : "Tap both ends, or drag. On a wall, it cuts its own gap.",
    (start, end) => sketch([start, end]),
    (start, end) => {
      give("draw_walls", { points: [start, end], kind });
      if (kind === "wall") return end;
    },
    snap,
  );

/** @type {import("./input.js").Tool} */
const editing = {
  tap(point) {
    chosen = wallAt(point) ?? "";
    take();
  },
  drag(from) {
    const id = wallAt(from);
    if (!id) return;
    const wall = model.walls[id];
    const [moved, fixed] =
      distance(wall.start, from) < distance(wall.end, from) ? ["start", wall.end] : ["end", wall.start];
    return {
      move: (point) => sketch([fixed, snap(point)]),
      end: (point) => give("set_wall", { wall: id, [moved]: snap(point) }).then(() => take()),
      cancel: wipe,
    };
  },
  reset() {
    chosen = "";
  },
  bar() {
    const wall = model.walls[chosen];
    wipe();
    if (!wall) return [hint("Tap a wall or door to change it, or drag one of its ends.")];
    sketch([wall.start, wall.end]);
    const set = (/** @type {object} */ fields) => () => give("set_wall", { wall: chosen, ...fields });
    return [
      ...Object.entries(KINDS).map(([kind, name]) =>
        button(name, set({ kind }), "", { "aria-pressed": String(kind === (wall.kind ?? "wall")) }),
      ),
      isDoor(wall) &&
        button(
          wall.locked ? "Unlock" : "Lock",
          set({ locked: !wall.locked }),
          wall.locked ? "lock-open" : "lock",
          ONCE,
        ),
      button("Erase it", () => give("erase_walls", { walls: [chosen] }), "trash-2", ONCE),
    ];
  },
};

/** @param {Point[]} points */
function erase(points) {
  const walls = [...new Set(points.flatMap((point) => wallAt(point) ?? []))];
  if (walls.length) return give("erase_walls", { walls });
}

/** @type {Record<string, import("./input.js").Tool>} */
export const wallTools = {
  ...Object.fromEntries(Object.keys(KINDS).map((kind) => [`wall ${kind}`, building(kind)])),
  "wall edit": editing,
  "wall erase": stroking("Tap or stroke the walls that should go.", fingertip, erase),
};
