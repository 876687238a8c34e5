// Turns touch, mouse and keyboard input into taps and drags for the selected tool, or into panning and zooming.

import { bringIntoView, camera, lookAt, onMap, pin, viewport, world } from "./camera.js";
import { html, putAt } from "./elements.js";
import { between, distance, shifted, snapped } from "./grid.js";
import { stage } from "./model.js";

/**
 * @typedef {import("./model.js").Point} Point
 * @typedef {{move: (point: Point) => void, end: (point: Point) => void, cancel?: () => void}} Drag
 * @typedef {object} Tool
 * @property {(point: Point, adds: boolean, event?: PointerEvent) => void} tap The keyboard gives no event.
 * @property {(start: Point) => Drag | undefined} [drag] With none, the drag pans.
 * @property {(point: Point) => void} [hover]
 * @property {() => void} [reset]
 * @property {() => import("./elements.js").Child[]} bar What to say and offer under the map.
 */

const TAP_PIXELS = 8;
export const ZOOM_STEP = 1.4;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const cursor = html("div", { class: "cursor" });
/** @type {Point | null} */
let pointed = null;

/** The size of a fingertip, in squares. */
export const fingertip = () => 20 / camera.square;

/** @param {Point} point Where the keyboard's pointer is to be. */
export function pointAt([x, y]) {
  const [across, down] = stage().extent;
  pointed = [Math.min(Math.max(x, 0), across), Math.min(Math.max(y, 0), down)];
  world.append(putAt(cursor, pointed));
  viewport.dispatchEvent(new CustomEvent("pointed", { detail: pointed }));
}

/** @param {() => Tool} tool */
function followPointers(tool) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {{client: Point, point: Point, square: number, spread: number} | null} */
  let grip = null;
  /** @type {"tap" | "pan" | Drag} */
  let doing = "tap";

  const fingers = () => {
    const [one, other = one] = down.values();
    return { client: between(one, other, 0.5), spread: distance(one, other) || 1 };
  };
  const regrip = () => {
    grip = down.size ? { ...fingers(), point: onMap(fingers().client), square: camera.square } : null;
  };

  viewport.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    viewport.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.clientX, event.clientY]);
    if (down.size > 1 && typeof doing === "object") doing.cancel?.();
    doing = down.size > 1 || event.button ? "pan" : "tap";
    regrip();
  });
  viewport.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    const client = /** @type {Point} */ ([event.clientX, event.clientY]);
    if (!grip || !down.has(event.pointerId)) return tool().hover?.(onMap(client));
    down.set(event.pointerId, client);
    if (doing === "tap" && distance(client, grip.client) > TAP_PIXELS) doing = tool().drag?.(grip.point) ?? "pan";
    if (doing === "pan") pin(grip.point, fingers().client, (grip.square * fingers().spread) / grip.spread);
    else if (doing !== "tap") doing.move(onMap(client));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    viewport.addEventListener(type, (/** @type {PointerEvent} */ event) => {
      if (!down.delete(event.pointerId)) return;
      const [point, isFinished] = [onMap([event.clientX, event.clientY]), type === "pointerup"];
      if (doing === "tap" && isFinished) tool().tap(point, event.shiftKey, event);
      else if (typeof doing === "object") isFinished ? doing.end(point) : doing.cancel?.();
      doing = "pan";
      regrip();
    });
  }
  // The click that follows a touch would land on whatever the tap has just put under the finger.
  for (const type of ["touchend", "contextmenu"]) {
    viewport.addEventListener(type, (/** @type {Event} */ event) => event.cancelable && event.preventDefault());
  }
  viewport.addEventListener("wheel", (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const client = /** @type {Point} */ ([event.clientX, event.clientY]);
    const notches = Math.min(Math.max(event.deltaY / (event.ctrlKey ? 30 : 150), -1), 1);
    pin(onMap(client), client, camera.square * ZOOM_STEP ** -notches);
  });
}

/** @type {(tool: () => Tool, keys: Record<string, () => void>) => void} */
export function listen(tool, keys) {
  followPointers(tool);
  viewport.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [here, arrow] = [pointed ?? snapped(camera.middle), ARROWS[event.key]];
    if (arrow) {
      // With Shift it goes by halves, which reaches the corners and edges of squares.
      pointAt(event.shiftKey ? shifted(here, arrow, 0.5) : snapped(shifted(here, arrow, 0.99)));
      bringIntoView(pointed ?? here);
      tool().hover?.(pointed ?? here);
    } else if (event.key === "Enter" || event.key === " ") tool().tap(here, event.shiftKey);
    else if ("+=-".includes(event.key))
      lookAt(camera.middle, camera.square * ZOOM_STEP ** (event.key === "-" ? -1 : 1));
    else if (event.key.toLowerCase() in keys) keys[event.key.toLowerCase()]();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
