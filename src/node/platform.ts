import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { boot } from '#parts';
import { messageOf } from '../errors.js';
import { fetchModel } from '../worker/fetch-model.js';
import type { Platform, Thread, ThreadOptions } from '../worker/platform.js';
import type { WorkerData } from './boot.js';
import { toEndpoint } from './endpoint.js';
import { readModelFile } from './files.js';
import { closeGate, createGate } from './gpu-gate.js';

/** Started from text, as in a browser, so that a bundled server has no worker file to find. */
function spawn({ gpu }: ThreadOptions, onDeath: (cause: string) => void): Thread {
  const gate = createGate();
  // A server bundled as CommonJS has no import.meta.url.
  const workerData: WorkerData = { gate: gpu ? gate : undefined, base: import.meta.url ?? process.execPath };
  // The caller's flags, such as --input-type=module, describe the caller's script and not ours.
  const worker = new Worker(boot.node, { eval: true, execArgv: [], workerData });
  worker.on('error', (error) => onDeath(messageOf(error)));
  worker.on('exit', (status) => onDeath(`it ended with status ${status}`));
  return {
    endpoint: toEndpoint(worker),
    keepAlive: (alive) => (alive ? worker.ref() : worker.unref()),
    terminate: () => void closeGate(gate, () => worker.threadId >= 0).then(() => worker.terminate()),
  };
}

function readModel(location: string | URL, signal?: AbortSignal): Promise<Uint8Array> {
  const text = String(location);
  if (/^(https?|data|blob):/i.test(text)) return fetchModel(location, signal);
  return readModelFile(/^file:/i.test(text) ? new URL(text) : text);
}

export const platform: Platform = {
  cores: availableParallelism,
  // Dawn's binding does not promise to work in two threads at once.
  gpuWorkers: 1,
  spawn,
  readModel,
  openFolder: async (path) => (await import('./dataset.js')).openDataset(path),
};
