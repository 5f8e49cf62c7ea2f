import { boot, first, parts } from '#parts';
import { LiveprintError } from '../../errors.js';
import { fetchModel } from '../fetch-model.js';
import type { Platform, Thread, ThreadOptions } from '../platform.js';
import { listen, type Notice } from '../protocol.js';
import { scriptUrl } from './script-url.js';

let bootUrl: string | undefined;

function spawn({ workerUrl }: ThreadOptions, onDeath: (cause: string) => void): Thread {
  const worker = new Worker(workerUrl ?? (bootUrl ??= scriptUrl(boot.browser)), { name: 'liveprint' });
  // Downloads while the worker starts. A failure is reported when the worker asks for the part.
  if (!workerUrl) void Promise.allSettled(first.map((name) => parts[name]()));

  const refusal = workerUrl
    ? `${workerUrl} did not load. Serve a copy of liveprint/dist/worker there, on the page's own origin`
    : "the browser refused it. If the page's content security policy forbids blob: workers, pass workerUrl";
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onDeath(event.message || refusal);
  });
  const stopWatching = listen<Notice>(worker, (message) => {
    if (message.notice !== 'ready') return;
    stopWatching();
    if (message.lock) void navigator.locks.request(message.lock, () => onDeath('it was killed'));
  });
  return { endpoint: worker, keepAlive: () => undefined, terminate: () => worker.terminate() };
}

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency,
  // Reading a print and placing its crops takes a core longer than scoring them takes a GPU.
  gpuWorkers: 4,
  spawn,
  readModel: fetchModel,
  openFolder: async () => {
    throw new LiveprintError('bad-option', 'A browser cannot open a folder by its path. Pass its files.');
  },
};
