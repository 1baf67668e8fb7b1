// The few parts of Node that this project calls, so that checking its types needs nothing from npm.
declare module "node:fs" {
  export function openSync(path: string | URL): number;
  export function closeSync(file: number): void;
  export function fstatSync(file: number): { size: number; isFile(): boolean };
  export function readSync(file: number, into: Uint8Array, at: number, length: number, position: number): number;
  export function readFileSync(path: string | URL): Uint8Array;
}

declare module "node:worker_threads" {
  export class Worker {
    constructor(script: URL, options: { workerData: unknown; transferList: MessagePort[]; execArgv: string[] });
    once(event: "message" | "error", listener: (value: unknown) => void): void;
    unref(): void;
    terminate(): void;
  }
  export const workerData: unknown;
  export const parentPort: MessagePort;
  export function receiveMessageOnPort(port: MessagePort): { message: unknown } | undefined;
}
