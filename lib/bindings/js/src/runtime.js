// Calls into the C library: its memory, statuses, options, tables and files.
import { readExactly } from "./sources.js";
import { GiloopError, messageOf } from "./types.js";

/** @import { Wasm } from "./libgiloop.js" */
/** @import { Listeners, Reader } from "./types.js" */
/** @typedef {number | bigint | string} Argument A string is copied in for the length of the call. */
/** @typedef {Wasm["_malloc"]} CFunction */

const STATUSES = ["OK", "ARGUMENT", "MEMORY", "IO", "FORMAT", "MISMATCH", "CANCELLED", "UNSUPPORTED", "LIMIT"];
const LOG_WARNING = 1;
const COLUMN_WORD = 3;
const EIO = 29; // In WASI's numbering.
const MOST_BYTES = 2 ** 31 - 1;
/** Each file lies alone in a numbered folder, which messages leave out. */
const FOLDERS = /\/giloop-file-\d+\//g;

/** Releases what it was given, last first. */
export class Scope {
  /** @type {(() => unknown)[]} */
  #releases = [];

  /** @param {() => unknown} release */
  defer(release) {
    this.#releases.push(release);
  }

  /** @param {number} pointer @param {CFunction} free */
  own(pointer, free) {
    this.defer(() => free(pointer));
    return pointer;
  }

  close() {
    for (const release of this.#releases.splice(0).reverse()) release();
  }

  /** @template T @param {(scope: Scope) => T} work */
  static around(work) {
    const scope = new Scope();
    try {
      return work(scope);
    } finally {
      scope.close();
    }
  }
}

export class Runtime {
  bytesRead = 0;
  #context;
  #folders = 0;
  /** What a callback threw. It must not unwind through C, so it waits until the call returns. @type {unknown} */
  #thrown;

  /** @param {Wasm} wasm @param {Listeners} listeners */
  constructor(wasm, { onProgress, onLog }) {
    this.wasm = wasm;
    this.#context = Scope.around((scope) => {
      const out = this.allocate(scope, 4);
      if (wasm._giloop_context_new(1, out)) throw new GiloopError("out of memory", "MEMORY");
      return this.copy(Uint32Array, out, 1)[0];
    });
    if (onProgress) {
      /** @type {(user: number, stage: number, done: bigint, total: bigint) => number} */
      const report = (_user, stage, done, total) =>
        this.#guard(() => onProgress(this.text(stage), Number(done), Number(total)) === true);
      wasm._giloop_context_set_progress(this.#context, wasm.addFunction(report, "iiijj"), 0);
    }
    if (onLog) {
      /** @type {(user: number, level: number, line: number) => number} */
      const log = (_user, level, line) => this.#guard(() => void onLog(this.#message(line), level === LOG_WARNING));
      wasm._giloop_context_set_log(this.#context, wasm.addFunction(log, "viii"), 0);
    }
  }

  /** 1 if the call should be cancelled. @param {() => unknown} callback */
  #guard(callback) {
    try {
      return this.#thrown || callback() ? 1 : 0;
    } catch (error) {
      this.#thrown = error;
      return 1;
    }
  }

  /** @param {number} pointer */
  text(pointer) {
    return this.wasm.UTF8ToString(pointer);
  }

  /** @param {number} pointer */
  #message(pointer) {
    return this.text(pointer).replace(FOLDERS, "");
  }

  /** @param {Scope} scope @param {number} size */
  allocate(scope, size) {
    const pointer = size <= MOST_BYTES && this.wasm._malloc(Math.max(size, 1));
    if (!pointer) throw new GiloopError(`out of memory: ${size} bytes were needed`, "MEMORY");
    return scope.own(pointer, this.wasm._free);
  }

  /** @param {Scope} scope @param {string} text */
  string(scope, text) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const pointer = this.allocate(scope, bytes.length);
    this.wasm.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  /**
   * @template T
   * @param {{new (buffer: ArrayBuffer): T, BYTES_PER_ELEMENT: number}} Type
   * @param {number} pointer
   * @param {number} count
   */
  copy(Type, pointer, count) {
    return new Type(this.wasm.HEAPU8.slice(pointer, pointer + count * Type.BYTES_PER_ELEMENT).buffer);
  }

  /** Calls a function that takes the context first, and throws unless it succeeds.
   * @param {CFunction} fn @param {Argument[]} values */
  call(fn, ...values) {
    const status = Scope.around((scope) =>
      fn(this.#context, ...values.map((value) => (typeof value === "string" ? this.string(scope, value) : value))),
    );
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (status === 0 && !thrown) return;
    const message = this.#message(this.wasm._giloop_context_message(this.#context));
    throw thrown ?? new GiloopError(message, STATUSES[status] ?? "NUMERIC");
  }

  /** As call(), for a function whose last parameter receives a handle, which then belongs to `scope`.
   * @param {Scope} scope @param {CFunction} free @param {CFunction} fn @param {Argument[]} values */
  make(scope, free, fn, ...values) {
    return Scope.around((inner) => {
      const out = this.allocate(inner, 4);
      this.wasm.HEAPU8.fill(0, out, out + 4);
      let handle = 0;
      try {
        this.call(fn, ...values, out);
      } finally {
        handle = scope.own(this.copy(Uint32Array, out, 1)[0], free);
      }
      return handle;
    });
  }

  /** @param {Scope} scope @param {Record<string, unknown>} settings */
  options(scope, settings) {
    const { wasm } = this;
    const options = this.make(scope, wasm._giloop_options_free, wasm._giloop_options_new);
    for (const [name, value] of Object.entries(settings)) {
      if (typeof value === "string") this.call(wasm._giloop_options_set_string, options, name, value);
      else if (value !== undefined) this.call(wasm._giloop_options_set_f64, options, name, Number(value));
    }
    return options;
  }

  /** The rows of the table that a function makes, with a property for each column.
   * @template Row @param {CFunction} fn @param {Argument[]} values @returns {Row[]} */
  rows(fn, ...values) {
    const { wasm } = this;
    return Scope.around((scope) => {
      const table = this.make(scope, wasm._giloop_table_free, fn, ...values);
      /** @type {Record<string, number | string>[]} */
      const rows = Array.from({ length: Number(wasm._giloop_table_rows(table)) }, () => ({}));
      for (let index = 0; wasm._giloop_table_column_name(table, index); index++) {
        const column = wasm._giloop_table_column_name(table, index);
        const name = this.text(column);
        const isWord = wasm._giloop_table_column_type(table, column) === COLUMN_WORD;
        this.copy(Float64Array, wasm._giloop_table_column(table, column), rows.length).forEach((value, row) => {
          rows[row][name] = isWord ? this.text(wasm._giloop_table_word(table, column, value)) : value;
        });
      }
      return /** @type {Row[]} */ (rows);
    });
  }

  /** The path of a new, empty file. @param {Scope} scope @param {string} name */
  #createFile(scope, name) {
    const { FS } = this.wasm;
    const folder = `/giloop-file-${++this.#folders}`;
    const path = `${folder}/${name.replace(/[/\0]|^\.{0,2}$/g, "_").toWellFormed()}`;
    FS.mkdir(folder);
    const node = FS.create(path, 0o644);
    scope.defer(() => {
      FS.unlink(path);
      FS.rmdir(folder);
    });
    return { path, node };
  }

  /** A path at which the library finds a reader's bytes, so that every format opens as it does from a disk.
   * @param {Scope} scope @param {Reader} reader */
  mount(scope, reader) {
    scope.defer(() => reader.close?.());
    const { path, node } = this.#createFile(scope, reader.name);
    node.usedBytes = reader.size;
    node.stream_ops = {
      ...node.stream_ops,
      read: (_stream, heap, at, wanted, position) => {
        const length = Math.max(Math.min(wanted, reader.size - position), 0);
        try {
          if (length) heap.set(readExactly(reader, position, length), at);
        } catch (error) {
          this.#thrown ??= new GiloopError(`cannot read ${reader.name}: ${messageOf(error)}`, "IO");
          throw new this.wasm.FS.ErrnoError(EIO);
        }
        this.bytesRead += length;
        return length;
      },
    };
    return path;
  }

  /** The bytes that `write` leaves at the path that it is given. @param {(path: string) => void} write */
  written(write) {
    return Scope.around((scope) => {
      const { path } = this.#createFile(scope, "the result");
      write(path);
      return this.wasm.FS.readFile(path);
    });
  }
}
