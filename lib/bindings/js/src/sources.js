// Readers over files and URLs. They block, as the C code that calls them must, so in a browser they need a worker.
import { GiloopError, messageOf } from "./types.js";

/** @import { Reader } from "./types.js" */

const BLOCK_BYTES = 1 << 16;
const CACHED_BLOCKS = 512;
const MOST_BLOCKS_AHEAD = 16;
/** From a server that ignores ranges, a file up to this size is taken whole. */
const MOST_WHOLE_BYTES = 32 << 20;

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Reader}
 */
export function bytesReader(name, bytes) {
  return { name, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/**
 * Keeps the latest blocks, and asks for each run of missing ones at once. While a file is read in order, it asks a
 * little ahead, since HDF5's small chunks would each cost a round trip.
 * @param {Reader} reader
 * @returns {Reader}
 */
export function cached(reader) {
  /** @type {Map<number, Uint8Array>} */
  const blocks = new Map();

  /** Block `first` is missing, and those before `end` are wanted. @param {number} first @param {number} end */
  function fetchRun(first, end) {
    let before = 0;
    while (before < 4 * MOST_BLOCKS_AHEAD && blocks.has(first - before - 1)) before++;
    const limit = Math.max(end, first + Math.floor(before / 4));
    let last = first;
    while (last + 1 < limit && !blocks.has(last + 1)) last++;
    const offset = first * BLOCK_BYTES;
    const length = Math.min((last + 1) * BLOCK_BYTES, reader.size) - offset;
    const bytes = readExactly(reader, offset, length);
    for (let at = 0; at < length; at += BLOCK_BYTES) {
      blocks.set(first + at / BLOCK_BYTES, bytes.subarray(at, at + BLOCK_BYTES));
    }
  }

  /** @type {Reader["read"]} */
  function read(offset, length) {
    const bytes = new Uint8Array(length);
    const end = Math.ceil((offset + length) / BLOCK_BYTES);
    for (let index = Math.floor(offset / BLOCK_BYTES); index < end; index++) {
      if (!blocks.has(index)) fetchRun(index, end);
      const block = /** @type {Uint8Array} */ (blocks.get(index));
      blocks.delete(index); // A Map keeps the order of insertion, so this makes it the newest.
      blocks.set(index, block);
      const at = index * BLOCK_BYTES - offset;
      bytes.set(block.subarray(Math.max(-at, 0), length - at), Math.max(at, 0));
    }
    for (const oldest of blocks.keys()) {
      if (blocks.size <= CACHED_BLOCKS) break;
      blocks.delete(oldest);
    }
    return bytes;
  }

  return { ...reader, read };
}

/** @param {Reader} reader @param {number} offset @param {number} length */
export function readExactly(reader, offset, length) {
  const bytes = reader.read(offset, length);
  if (bytes.length !== length) throw new Error(`got ${bytes.length} of ${length} bytes; has the file changed?`);
  return bytes;
}

/** @param {Blob} blob */
export function blobName(blob) {
  return blob instanceof File ? blob.name : "the blob";
}

/** @param {number} offset @param {number} length */
export function rangeHeader(offset, length) {
  return `bytes=${offset}-${offset + length - 1}`;
}

/**
 * Throws unless an answer is the range that was asked for, of a file that still has its size.
 * @param {number} status
 * @param {string | null} contentRange Other origins need not show it.
 * @param {number} offset
 * @param {number} size
 */
export function checkRange(status, contentRange, offset, size) {
  if (status !== 206) throw new Error(`the server answered a range with HTTP ${status}`);
  if (contentRange && !new RegExp(`^bytes ${offset}-\\d+/(${size}|\\*)$`).test(contentRange)) {
    throw new Error(`the server sent ${contentRange}; has the file changed?`);
  }
}

/**
 * Finds the size of a remote file. It asks by fetch(), which can be stopped if the server starts to send everything.
 * @param {URL} url
 * @param {(size: number) => Promise<Pick<Reader, "read" | "close">>} connect
 * @returns {Promise<Reader>}
 */
export async function urlReader(url, connect) {
  const name = url.pathname.split("/").pop() || url.host;
  try {
    const answer = await fetch(url, { headers: { Range: rangeHeader(0, 1) } }).catch(() => {
      throw new Error("the server cannot be reached, or does not allow requests from this page (CORS)");
    });
    if (answer.status === 200 && Number(answer.headers.get("Content-Length") ?? Infinity) <= MOST_WHOLE_BYTES) {
      return bytesReader(name, new Uint8Array(await answer.arrayBuffer()));
    }
    await answer.body?.cancel();
    if (answer.status === 200) throw new Error("the server does not serve byte ranges");
    if (answer.status !== 206) throw new Error(`the server answered with HTTP ${answer.status}`);
    const size =
      Number(answer.headers.get("Content-Range")?.split("/")[1]) ||
      (await fetch(url, { method: "HEAD" }).then((head) => head.ok && Number(head.headers.get("Content-Length"))));
    if (!size) throw new Error("the server does not tell the size of the file");
    return cached({ name, size, ...(await connect(size)) });
  } catch (error) {
    throw new GiloopError(`cannot open ${name}: ${messageOf(error)}`, "IO");
  }
}

/**
 * @param {Blob | URL | string} source
 * @returns {Promise<Reader>}
 */
export async function readInWorker(source) {
  if (typeof FileReaderSync === "undefined") {
    throw new GiloopError('files and URLs are read in a worker; on a page, use "giloop/client"', "UNSUPPORTED");
  }
  if (source instanceof Blob) {
    const files = new FileReaderSync();
    return cached({
      name: blobName(source),
      size: source.size,
      read: (offset, length) => new Uint8Array(files.readAsArrayBuffer(source.slice(offset, offset + length))),
    });
  }
  const url = new URL(source, location.href);
  const request = new XMLHttpRequest();
  return await urlReader(url, async (size) => ({
    read(offset, length) {
      request.open("GET", url, false);
      request.responseType = "arraybuffer";
      request.setRequestHeader("Range", rangeHeader(offset, length));
      request.send();
      // Asking for a hidden header by name would log an error.
      const contentRange = /^content-range: (.*)$/im.exec(request.getAllResponseHeaders())?.[1] ?? null;
      checkRange(request.status, contentRange, offset, size);
      return new Uint8Array(request.response);
    },
  }));
}
