// The map's code is fetched only once there is a map, or a file for one.

import { on } from "./dom.js";

/**
 * Gives a function that passes frames on, in order.
 * @param {() => Promise<{receive: (frame: import("./socket.js").Frame) => Promise<unknown>}>} load
 */
export function framesForMap(load) {
  /** @type {ReturnType<typeof load> | undefined} */
  let turn;
  return (/** @type {import("./socket.js").Frame} */ frame) => {
    // The connection went while it was loading, and a module that has failed is never fetched again.
    if (frame.map) turn ??= load().catch(() => new Promise(() => setTimeout(() => location.reload(), 5000)));
    turn = turn?.then(async (map) => {
      await map.receive(frame).catch(reportError);
      return map;
    });
  };
}

on("change", "[data-map-upload]", async (input) => (await import("./map/upload.js")).uploadMap(input));
