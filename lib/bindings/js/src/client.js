// The entry for a page: the map lives in a worker of its own, so no call blocks.
import { FILE_OPTIONS, GiloopError, SIMULATED } from "./types.js";

/** @import { ContactMap } from "./map.js" */
/** @import { Listeners, Options, Source } from "./types.js" */

export * from "./types.js";

/**
 * A ContactMap whose methods return promises. close() ends the worker at once, so it also cancels the calls under way.
 * @typedef {{[Name in Exclude<keyof ContactMap, "close">]:
 *   (...values: Parameters<ContactMap[Name]>) => Promise<Awaited<ReturnType<ContactMap[Name]>>>
 * } & {close(): void}} MapClient
 */

/** @type {Exclude<keyof MapClient, "close">[]} */
const METHODS = [
  "describe",
  "usage",
  "calling",
  "prepare",
  "loadPreparation",
  "counts",
  "tile",
  "window",
  "loops",
  "loopsFile",
  "domains",
  "domainsFile",
  "motifs",
];

/** A URL object cannot be posted, and the worker would resolve a relative one against its own script.
 * @param {unknown} source */
function portable(source) {
  const isUrl = source instanceof URL || (typeof source === "string" && source !== SIMULATED);
  return isUrl ? new URL(source, location.href).href : source;
}

/**
 * Opens a map of any format that the library reads. A reader of your own cannot cross to the worker.
 * @param {Source} source
 * @param {Options} [options]
 * @param {Listeners & {signal?: AbortSignal}} [listeners] `signal` closes the map, even while it is opening.
 * @returns {Promise<MapClient>}
 */
export async function open(source, options = {}, listeners = {}) {
  listeners.signal?.throwIfAborted();
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (result: unknown) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let calls = 0;
  /** @type {GiloopError | undefined} */
  let ending;

  /** @param {GiloopError} cause */
  function end(cause) {
    ending ??= cause;
    worker.terminate();
    for (const { reject } of waiting.values()) reject(ending);
    waiting.clear();
  }
  const close = () => end(new GiloopError("cancelled: the map was closed", "CANCELLED"));

  /** @param {string} method @param {unknown[]} values */
  function ask(method, values) {
    return new Promise((resolve, reject) => {
      if (ending) throw ending;
      worker.postMessage({ id: ++calls, method, values });
      waiting.set(calls, { resolve, reject });
    });
  }

  worker.onerror = ({ message }) => end(new GiloopError(`the worker failed: ${message ?? "no script"}`, "INTERNAL"));
  worker.onmessage = ({ data: { id, result, failure, listener, values } }) => {
    if (ending) return;
    if (listener === "onProgress") listeners.onProgress?.(values[0], values[1], values[2]);
    if (listener === "onLog") listeners.onLog?.(values[0], values[1]);
    if (failure) waiting.get(id)?.reject(new GiloopError(failure[0], failure[1]));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  listeners.signal?.addEventListener("abort", close, { once: true });

  try {
    const sent = { ...options };
    for (const name of FILE_OPTIONS) sent[name] &&= /** @type {Source} */ (portable(sent[name]));
    await ask("open", [portable(source), sent]);
  } catch (error) {
    close();
    throw error;
  }
  const methods = METHODS.map((name) => [
    name,
    (/** @type {unknown[]} */ ...values) => ask(name, name === "loadPreparation" ? values.map(portable) : values),
  ]);
  return { ...Object.fromEntries(methods), close };
}
