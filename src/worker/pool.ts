import type { Remote } from 'comlink';
import { platform } from '#platform';
import type { BackendChoice, BackendName } from '../backend/types.js';
import { abortError, LiveprintError, throwIfAborted } from '../errors.js';
import type { ImageInput } from '../formats/input.js';
import type { ModelCard } from '../model/card.js';
import { onAbort } from './abort.js';
import { Connection } from './connection.js';
import type { Reply, WorkerApi } from './main.js';
import { takeSnapshot, type Snapshot } from './snapshot.js';

/** Calls sent ahead to one worker. On a GPU they hide the read-back; on wasm, only the trip between threads. */
const DEPTH: Record<BackendName, number> = { webgpu: 8, wasm: 2 };
/** How long a helper outlives its last call, so that batches in quick succession do not start it again. */
const HELPER_IDLE_MS = 5000;

export type Send<T> = (api: Remote<WorkerApi>, input: ImageInput) => Promise<Reply<T>>;

interface Task {
  snapshot: Snapshot;
  send: Send<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Lane {
  connection: Connection;
  ready: boolean;
  calls: number;
  retirement?: ReturnType<typeof setTimeout>;
}

/**
 * The workers behind one detector: a main one, started again when it has died, and helpers on
 * further cores while calls are waiting. Calls queue here, where they can still be withdrawn.
 */
export class Pool {
  backend: BackendName = 'wasm';
  fallbackReason: string | undefined;
  readonly #choice: BackendChoice;
  readonly #workerUrl: string | URL | undefined;
  readonly #queue = new Set<Task>();
  #model: Promise<Uint8Array> | undefined;
  #main: Lane | undefined;
  #helpers: Lane[] = [];
  #maxHelpers = Infinity;
  #closed: LiveprintError | undefined;

  constructor(choice: BackendChoice, workerUrl: string | URL | undefined) {
    this.#choice = choice;
    this.#workerUrl = workerUrl;
  }

  /** How many calls keep every worker busy. */
  get capacity(): number {
    return DEPTH[this.backend] * this.#mostWorkers;
  }

  get #mostWorkers(): number {
    return Math.min(platform.cores(), this.backend === 'wasm' ? Infinity : platform.gpuWorkers);
  }

  /** Starts the main worker while the model is still on its way. */
  async open(model: Promise<Uint8Array>): Promise<ModelCard> {
    this.#model = model;
    const [card] = await Promise.all([this.#startMain(), model]);
    return card;
  }

  /** Copies the input before it returns. */
  async run<T>(input: ImageInput, send: Send<T>, signal: AbortSignal | undefined): Promise<T> {
    if (this.#closed) throw this.#closed;
    throwIfAborted(signal);
    let forget = (): void => undefined;
    return new Promise<T>((resolve, reject) => {
      const task: Task = { snapshot: takeSnapshot(input), send, resolve, reject };
      if (signal) forget = onAbort(signal, () => this.#drop(task, abortError(signal)));
      this.#queue.add(task);
      this.#dispatch();
    }).finally(forget);
  }

  close(reason: LiveprintError): void {
    this.#closed ??= reason;
    for (const lane of [this.#main, ...this.#helpers]) lane?.connection.close(reason);
    for (const task of this.#queue) this.#drop(task, reason);
    this.#helpers = [];
    this.#main = this.#model = undefined;
  }

  #drop(task: Task, error: unknown): void {
    if (this.#queue.delete(task)) task.snapshot.release?.();
    task.reject(error);
  }

  #dispatch(): void {
    if (this.#queue.size === 0) return;
    if (!this.#main || this.#main.connection.failure) {
      this.#startMain().catch((error: unknown) => this.#queue.forEach((task) => this.#drop(task, error)));
      return;
    }
    this.#helpers = this.#helpers.filter((lane) => !lane.connection.failure);
    const lanes = [this.#main, ...this.#helpers].filter((lane) => lane.ready);
    for (const task of this.#queue) {
      const fewest = Math.min(...lanes.map((lane) => lane.calls));
      const lane = lanes.find(({ calls }) => calls === fewest && calls < DEPTH[this.backend]);
      if (!lane) return this.#grow(lanes.length);
      this.#queue.delete(task);
      void this.#send(lane, task);
    }
  }

  async #send(lane: Lane, task: Task): Promise<void> {
    clearTimeout(lane.retirement);
    lane.calls++;
    try {
      const reply = await lane.connection.call(async (api) => task.send(api, await task.snapshot.take()));
      if (lane === this.#main) this.#note(reply);
      task.resolve(reply.value);
    } catch (error) {
      task.reject(error);
    }
    lane.calls--;
    this.#rest(lane);
  }

  /** At most doubles the workers at a time, so that a short batch on many cores starts few. */
  #grow(ready: number): void {
    const choice = this.backend === 'wasm' ? 'wasm' : this.#choice;
    const wanted = Math.min(
      this.#maxHelpers,
      this.#mostWorkers - 1,
      ready - 1 + Math.min(ready, this.#queue.size),
    );
    for (let count = this.#helpers.length; count < wanted; count++) {
      // The main worker can do the work alone, so a helper that cannot start is only a reason to stop trying.
      this.#start(choice, (lane) => this.#helpers.push(lane)).catch(() => (this.#maxHelpers = ready - 1));
    }
  }

  async #startMain(): Promise<ModelCard> {
    return (await this.#start(this.#choice, (lane) => (this.#main = lane))).value;
  }

  async #start(choice: BackendChoice, enlist: (lane: Lane) => void): Promise<Reply<ModelCard>> {
    const connection = new Connection({ workerUrl: this.#workerUrl, gpu: choice !== 'wasm', watchdog: true });
    const lane: Lane = { connection, ready: false, calls: 0 };
    const model = this.#model as Promise<Uint8Array>;
    enlist(lane);
    try {
      const reply = await connection.call(async (api) => api.openEngine(await model, choice));
      if (lane === this.#main) this.#note(reply);
      lane.ready = true;
      this.#rest(lane);
      return reply;
    } catch (error) {
      connection.close(error as LiveprintError);
      throw error;
    }
  }

  /** Gives a lane more work, or lets a helper with none retire. */
  #rest(lane: Lane): void {
    this.#dispatch();
    if (lane.calls > 0 || !this.#helpers.includes(lane)) return;
    const retire = (): void => lane.connection.close(new LiveprintError('disposed', 'The helper retired.'));
    lane.retirement = setTimeout(retire, HELPER_IDLE_MS);
    // Only Node's timers have unref, and only they keep a process alive.
    lane.retirement.unref?.();
  }

  #note({ backend, fallbackReason }: Reply<unknown>): void {
    this.backend = backend;
    this.fallbackReason = fallbackReason;
  }
}
