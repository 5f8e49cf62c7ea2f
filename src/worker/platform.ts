import type { Endpoint } from 'comlink';
import type { Dataset } from '../datasets/types.js';

export interface ThreadOptions {
  workerUrl?: string | URL;
  /** Whether the worker may use WebGPU. */
  gpu: boolean;
}

/** A Web Worker or a worker thread. */
export interface Thread {
  endpoint: Endpoint;
  /** Whether the thread should keep a Node process from ending. */
  keepAlive(alive: boolean): void;
  terminate(): void;
}

/** All that differs between a browser and Node. The build points `#platform` at one or the other. */
export interface Platform {
  cores(): number;
  /** The most workers, each with a device of its own, that one detector may have on the GPU. */
  gpuWorkers: number;
  /** `onDeath` gets the cause when the thread fails to start or stops by itself. */
  spawn(options: ThreadOptions, onDeath: (cause: string) => void): Thread;
  readModel(location: string | URL, signal?: AbortSignal): Promise<Uint8Array>;
  openFolder(path: string): Promise<Dataset>;
}
