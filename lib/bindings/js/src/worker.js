// Holds one map for client.js, and answers its calls in order.
import { GiloopError, messageOf, open } from "./index.js";

/** @type {Record<string, (...values: unknown[]) => unknown>} */
let map;

/** @type {Required<import("./types.js").Listeners>} */
const listeners = {
  onProgress: (...values) => postMessage({ listener: "onProgress", values }),
  onLog: (...values) => postMessage({ listener: "onLog", values }),
};

/** @param {string} method @param {[import("./types.js").Source, import("./types.js").Options]} values */
async function answer(method, values) {
  if (method !== "open") return await map[method](...values);
  map = /** @type {never} */ (await open(...values, listeners));
}

addEventListener("message", async ({ data: { id, method, values } }) => {
  try {
    postMessage({ id, result: await answer(method, values) });
  } catch (error) {
    postMessage({ id, failure: [messageOf(error), error instanceof GiloopError ? error.code : "INTERNAL"] });
  }
});
