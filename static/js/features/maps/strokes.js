// Defines the three motions that the other tools are made of. Each works by dragging, and by taps or keys alone.

import { scratch } from "./drawings.js";
import { button, line, svg } from "./elements.js";
import { between, distance } from "./grid.js";
import { take } from "./hand.js";
import { fingertip } from "./input.js";
import { hint } from "./token-bar.js";

/**
 * @typedef {import("./model.js").Point} Point
 * @typedef {import("./input.js").Tool} Tool
 */

const MOST_POINTS = 500;

export const wipe = () => scratch.replaceChildren();

/** @type {(points: Point[], closed?: boolean, width?: number) => void} */
export function sketch(points, closed = false, width = 0) {
  const path = svg("path", { class: width ? "brush" : "rule", d: line([points[0], ...points], closed) });
  path.setAttribute("stroke-width", width);
  scratch.replaceChildren(path);
}

/** @type {(one: Point, other: Point) => Point[]} */
export const box = (one, other) => [one, [other[0], one[1]], other, [one[0], other[1]]];

/**
 * Makes a tool that goes from one point to another.
 * @param {string} advice
 * @param {(start: Point, end: Point) => void} show
 * @param {(start: Point, end: Point) => Point | void} finish It may give the point to carry on from.
 * @param {(point: Point) => Point} [snap]
 * @returns {Tool}
 */
export function spanning(advice, show, finish, snap = (point) => point) {
  /** @type {Point | void} */
  let start;
  /** @type {(from: Point, to: Point) => Point | void} */
  const end = (from, to) => {
    wipe();
    return distance(from, to) > 0.05 ? finish(from, to) : undefined;
  };
  const reset = () => {
    start = undefined;
    wipe();
  };
  return {
    tap(point) {
      start = start ? end(start, snap(point)) : snap(point);
      if (start) sketch([start]);
      take();
    },
    hover: (point) => start && show(start, snap(point)),
    drag(from) {
      reset();
      return { move: (to) => show(snap(from), snap(to)), end: (to) => end(snap(from), snap(to)), cancel: wipe };
    },
    reset,
    bar: () => [hint(advice), start ? button("Stop", () => [reset(), take()]) : undefined],
  };
}

/**
 * Makes a tool that follows the finger's path.
 * @param {string} advice
 * @param {() => number} width In squares, or 0 for a thin line.
 * @param {(points: Point[]) => Promise<unknown> | void} finish
 * @returns {Tool}
 */
export function stroking(advice, width, finish) {
  return {
    tap: (point) => finish([point]),
    drag(start) {
      let points = [start];
      const gap = width() ? Math.min(width() / 2, 0.4) : fingertip() / 5;
      /** @param {Point} point */
      const move = (point) => {
        const last = points[points.length - 1];
        // Fill in the squares that a quick drag skips.
        const count = width() ? Math.floor(distance(last, point) / gap) : Number(distance(last, point) > gap);
        for (let step = 1; step <= count; step++) {
          points.push(between(last, point, step / count));
          if (points.length < MOST_POINTS) continue;
          finish(points);
          points = points.slice(-1);
        }
        sketch(points, false, width());
      };
      const end = async (/** @type {Point} */ point) => {
        move(point);
        const shown = scratch.firstChild;
        await finish(points);
        shown?.remove();
      };
      return { move, end, cancel: wipe };
    },
    bar: () => [hint(advice)],
  };
}

/** @type {(finish: (points: Point[]) => void, snap: (point: Point) => Point) => Tool} */
export function outlining(finish, snap) {
  /** @type {Point[]} */
  let points = [];
  const reset = () => {
    points = [];
    wipe();
  };
  const close = () => {
    finish(points);
    reset();
    take();
  };
  return {
    tap(point) {
      if (points.length > 2 && distance(point, points[0]) < fingertip()) return close();
      points.push(snap(point));
      sketch(points);
      take();
    },
    hover: (point) => points.length && sketch([...points, snap(point)]),
    reset,
    bar: () => [hint("Tap each corner, then the first again."), points.length > 2 && button("Finish", close)],
  };
}
