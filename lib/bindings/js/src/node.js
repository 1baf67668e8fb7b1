// The entry for Node, where a string is a path unless it starts with http: or https:.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { receiveMessageOnPort, Worker } from "node:worker_threads";
import { ContactMap } from "./map.js";
import { blobName, cached, urlReader } from "./sources.js";
import { GiloopError, messageOf } from "./types.js";

/** @import { Listeners, Options, Reader, Source } from "./types.js" */

export * from "./types.js";
export { ContactMap };

/** @param {string | URL} path @returns {Reader} */
function fileReader(path) {
  let file = -1;
  try {
    file = openSync(path);
    if (!fstatSync(file).isFile()) throw new Error("it is not a regular file");
  } catch (error) {
    if (file >= 0) closeSync(file);
    throw new GiloopError(`cannot open ${path}: ${messageOf(error)}`, "IO");
  }
  return {
    name: String(path).replace(/^.*[/\\]/, ""),
    size: fstatSync(file).size,
    read(offset, length) {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
    },
    close: () => closeSync(file),
  };
}

/**
 * Node reads URLs and Blobs only asynchronously, so another thread does that while this one waits.
 * @param {Blob | string} source
 * @param {number} size
 * @returns {Promise<Pick<Reader, "read" | "close">>}
 */
async function readOnThread(source, size) {
  const { port1: port, port2 } = new MessageChannel();
  const isAnswered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const thread = new Worker(new URL("./node-thread.js", import.meta.url), {
    workerData: { source, size, port: port2, isAnswered },
    transferList: [port2],
    execArgv: [],
  });
  await new Promise((resolve, reject) => {
    thread.once("message", resolve);
    thread.once("error", reject);
  });
  thread.unref();
  return {
    read(offset, length) {
      Atomics.store(isAnswered, 0, 0);
      port.postMessage([offset, length]);
      while (!Atomics.load(isAnswered, 0)) Atomics.wait(isAnswered, 0, 0);
      const answer = receiveMessageOnPort(port)?.message;
      if (answer instanceof ArrayBuffer) return new Uint8Array(answer);
      throw new Error(String(answer));
    },
    close: () => thread.terminate(),
  };
}

/** @param {Blob | URL | string} source @returns {Promise<Reader>} */
async function connect(source) {
  if (source instanceof Blob) {
    return cached({ name: blobName(source), size: source.size, ...(await readOnThread(source, source.size)) });
  }
  if (!/^https?:/i.test(String(source))) return fileReader(source);
  return await urlReader(new URL(source), (size) => readOnThread(String(source), size));
}

/**
 * Opens a map of any format that the library reads. Close it when you are done.
 * @param {Source} source
 * @param {Options} [options]
 * @param {Listeners} [listeners] `onProgress` cancels the call by returning true.
 */
export function open(source, options = {}, listeners = {}) {
  const wasmBinary = readFileSync(new URL("./libgiloop.wasm", import.meta.url));
  return ContactMap.create({ connect, wasmBinary }, source, options, listeners);
}
