// The entry for Web Workers. A page itself uses client.js.
import { ContactMap } from "./map.js";
import { readInWorker } from "./sources.js";

export * from "./types.js";
export { ContactMap };

/**
 * Opens a map of any format that the library reads. Close it when you are done.
 * @param {import("./types.js").Source} source
 * @param {import("./types.js").Options} [options]
 * @param {import("./types.js").Listeners} [listeners] `onProgress` cancels the call by returning true.
 */
export function open(source, options = {}, listeners = {}) {
  return ContactMap.create({ connect: readInWorker }, source, options, listeners);
}
