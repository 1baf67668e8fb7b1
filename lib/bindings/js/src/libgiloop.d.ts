// What Emscripten's linker gives: the C functions of include/giloop/, and a file system in memory.
type Read = (stream: unknown, heap: Int8Array, at: number, length: number, position: number) => number;

export type Wasm = Record<`_${string}`, (...values: (number | bigint)[]) => number> & {
  /** Replaced whenever the memory grows. */
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  addFunction(callback: (...values: never[]) => unknown, signature: string): number;
  FS: {
    ErrnoError: new (errno: number) => Error;
    create(path: string, mode: number): { usedBytes: number; stream_ops: { read: Read } };
    readFile(path: string): Uint8Array;
    mkdir(path: string): void;
    rmdir(path: string): void;
    unlink(path: string): void;
  };
};

export default function instantiate(settings: { wasmBinary?: Uint8Array }): Promise<Wasm>;
