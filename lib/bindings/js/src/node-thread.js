// Reads ranges of one URL or Blob for node.js, which waits for each.
import { parentPort, workerData } from "node:worker_threads";
import { checkRange, rangeHeader } from "./sources.js";
import { messageOf } from "./types.js";

const { source, size, port, isAnswered } =
  /** @type {{source: Blob | string, size: number, port: MessagePort, isAnswered: Int32Array}} */ (workerData);

/** @param {number} offset @param {number} length */
async function read(offset, length) {
  if (source instanceof Blob) return await source.slice(offset, offset + length).arrayBuffer();
  const answer = await fetch(source, { headers: { Range: rangeHeader(offset, length) } });
  checkRange(answer.status, answer.headers.get("Content-Range"), offset, size);
  return await answer.arrayBuffer();
}

port.onmessage = async (/** @type {MessageEvent<[number, number]>} */ { data }) => {
  port.postMessage(await read(...data).catch(messageOf));
  Atomics.store(isAnswered, 0, 1);
  Atomics.notify(isAnswered, 0);
};
parentPort.postMessage("ready");
