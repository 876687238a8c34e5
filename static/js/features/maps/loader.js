// Fetches the map's code only once there is a map. The table and the TV both use this.

/**
 * Returns a function that passes frames to the map, in order. Frames wait while its code is loading.
 * @param {() => Promise<{receive: (frame: import("./model.js").Frame) => Promise<unknown>}>} load
 */
export function framesForMap(load) {
  /** @type {ReturnType<typeof load> | undefined} */
  let turn;
  return (/** @type {import("./model.js").Frame} */ frame) => {
    // If the connection is lost during loading, reload the page. A browser never fetches a failed module again.
    if (frame.map) turn ??= load().catch(() => new Promise(() => setTimeout(() => location.reload(), 5000)));
    turn = turn?.then(async (map) => {
      await map.receive(frame).catch(reportError);
      return map;
    });
  };
}
