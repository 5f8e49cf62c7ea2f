import { disposedError } from './checks.js';
import { computeFailed } from './faults.js';
import type { Recording } from './recording.js';
import type { GpuBackend } from './tfjs-webgpu.js';

/** Read-back buffers kept between runs. A longer burst of overlapping runs makes more, and frees them. */
export const SPARE_READ_BACKS = 8;

/** How long a run keeps asking after its result. Longer work gains little from it, and asking keeps a core busy. */
const MOST_ASKING_MS = 8;

/** Never 0, and never repeated while a buffer could still hold it. */
let lastNonce = 0;

/** Writes one part's input, which follows the nonce. */
type Fill = (input: Uint8Array, part: number) => void;

/**
 * Replays a recording once for each part, all in one submit. The recording passes a nonce from the first word of its
 * input to the first of its output. Runs may overlap: the queue orders their uploads and dispatches, so they share
 * every buffer but the one that is read back.
 */
export class Replayer {
  readonly #backend: GpuBackend;
  readonly #recording: Recording;
  readonly #parts: number;
  readonly #packed: Uint32Array<ArrayBuffer>;
  readonly #upload: GPUBuffer;
  readonly #spare: GPUBuffer[] = [];
  #latest?: Promise<unknown>;
  #disposed = false;

  /** Takes over the recording. */
  constructor(backend: GpuBackend, recording: Recording, parts: number) {
    this.#backend = backend;
    this.#recording = recording;
    this.#parts = parts;
    this.#packed = new Uint32Array((parts * recording.inputSize) / 4);
    const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    this.#upload = backend.device.createBuffer({ size: this.#packed.byteLength, usage });
  }

  /** Submits before it returns. Gives each part's outputs, without the nonce. */
  async run(fill: Fill): Promise<Float32Array[][]> {
    if (this.#disposed) throw disposedError();
    const { faults } = this.#backend;
    const nonce = (lastNonce = (lastNonce % 0xffffffff) + 1);
    let readBack: GPUBuffer | undefined;
    try {
      readBack = this.#spare.pop() ?? this.#createReadBack();
      this.#submit(fill, nonce, readBack);
      const mapping = (this.#latest = readBack.mapAsync(GPUMapMode.READ));
      await Promise.all([mapping, this.#checkDuring(mapping)]);
      const outputs = this.#read(readBack.getMappedRange(), nonce);
      readBack.unmap();
      if (this.#disposed || this.#spare.length >= SPARE_READ_BACKS) readBack.destroy();
      else this.#spare.push(readBack);
      return outputs;
    } catch (error) {
      readBack?.destroy();
      throw await faults.explain(error);
    }
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    for (const buffer of [this.#upload, ...this.#spare.splice(0)]) buffer.destroy();
    this.#recording.dispose();
  }

  /**
   * Checks for faults, and again until the mapping ends or a later run takes over. Left alone, Chromium looks for
   * finished work every 2 ms, which is longer than the work takes. Each check makes it look at once.
   */
  async #checkDuring(mapping: Promise<unknown>): Promise<void> {
    let deadline = performance.now() + MOST_ASKING_MS;
    const stop = (): number => (deadline = 0);
    mapping.then(stop, stop);
    do await this.#backend.faults.check();
    while (this.#latest === mapping && performance.now() < deadline);
  }

  #createReadBack(): GPUBuffer {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    return this.#backend.device.createBuffer({ size: this.#parts * this.#recording.outputSize, usage });
  }

  #submit(fill: Fill, nonce: number, readBack: GPUBuffer): void {
    const { device } = this.#backend;
    const { inputSize, outputSize } = this.#recording;
    const encoder = device.createCommandEncoder();
    for (let part = 0; part < this.#parts; part++) {
      const start = part * inputSize;
      this.#packed[start / 4] = nonce;
      fill(new Uint8Array(this.#packed.buffer, start + 4, inputSize - 4), part);
      this.#recording.replay(encoder, [this.#upload, start], [readBack, part * outputSize]);
    }
    device.queue.writeBuffer(this.#upload, 0, this.#packed);
    device.queue.submit([encoder.finish()]);
  }

  #read(mapped: ArrayBuffer, nonce: number): Float32Array[][] {
    let at = 0;
    return Array.from({ length: this.#parts }, () => {
      const [echo, ...outputs] = this.#recording.outputSizes.map((size) => mapped.slice(at, (at += size)));
      if (new Uint32Array(echo)[0] !== nonce)
        throw computeFailed('The GPU returned data that is not from this call');
      return outputs.map((bytes) => new Float32Array(bytes));
    });
  }
}
