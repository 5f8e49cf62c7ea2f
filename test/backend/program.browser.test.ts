import * as tf from '@tensorflow/tfjs-core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { openRuntime } from '../../src/backend/runtime.js';
import type { Computation, Runtime } from '../../src/backend/types.js';
import { convolve } from '../../src/kernels/convolve.js';
import { registerKernels } from '../../src/kernels/register.js';
import { createRandom } from '../../src/random.js';
import { randomTensors, relativeError } from '../support/against-stock.js';
import { spyOnGpuCalls } from '../support/gpu-calls.js';

let runtime: Runtime;
afterEach(() => {
  runtime.dispose();
  vi.restoreAllMocks();
});

function pixelsOf(length: number, seed = 1) {
  const random = createRandom(seed);
  return Uint8Array.from({ length }, () => random.int(256));
}

/** Our kernels and stock ones, constants that die with the call, and a tensor that outlives several layers. */
const mixed: Computation = (pixels) => {
  const random = randomTensors();
  const first = convolve(tf.div(pixels, 255), random(3, 3, 1, 4), { strides: 1, pad: 'same' });
  const second = convolve(tf.tanh(first), random(3, 3, 4, 4), { strides: 1, pad: 'same', residual: first });
  return [tf.mean(second, [1, 2]), tf.concat([first, second], 3), pixels];
};

describe.each(['webgpu', 'wasm'] as const)('on %s', (backend) => {
  beforeEach(async () => {
    runtime = await openRuntime(backend);
    await registerKernels(backend);
  });

  test('overlapping runs each give what eager tfjs gives for their own pixels', async () => {
    const program = await runtime.compile([3, 7, 5], mixed);
    const inputs = Array.from({ length: 12 }, (_, seed) => pixelsOf(105, seed));
    const running = inputs.map((pixels) => program.run(pixels));
    for (const [i, pixels] of inputs.entries()) {
      const eager = tf.tidy(() => mixed(tf.tensor4d(Float32Array.from(pixels), [3, 7, 5, 1])));
      const expected = await runtime.checked(() => Promise.all(eager.map((tensor) => tensor.data())));
      tf.dispose(eager);
      const outputs = await running[i];
      expected.forEach((values, output) => expect(relativeError(outputs[output], values)).toBeLessThan(1e-5));
    }
  });

  test('crops that are split into parts keep their order', async () => {
    // Five crops pass wasm's share of pixels, and on WebGPU the 128 MiB that one binding may hold.
    const channels = backend === 'webgpu' ? 304 : 4;
    const program = await runtime.compile([5, 150, 150], (pixels) => {
      const wide = convolve(pixels, tf.ones([1, 1, 1, channels]), { strides: 1, pad: 'same' });
      return [tf.slice(wide, [0, 149, 148, channels - 1], [-1, 1, 2, 1])];
    });
    expect(program.kernels.filter((name) => name === 'unpack')).toHaveLength(backend === 'webgpu' ? 2 : 0);
    const pixels = pixelsOf(5 * 22_500);
    const [values] = await program.run(pixels);
    expect([...values]).toEqual([...pixels.filter((_, i) => i % 22_500 >= 22_498)]);
  });

  test('a value that is not finite, the wrong length and a disposed program are all refused', async () => {
    const program = await runtime.compile([1, 1, 1], (pixels) => [tf.exp(pixels)]);
    await expect(program.run(Uint8Array.of(255))).rejects.toMatchObject({ code: 'compute-failed' });
    await expect(program.run(Uint8Array.of(0, 0))).rejects.toMatchObject({ code: 'internal' });
    expect(await program.run(Uint8Array.of(0))).toEqual([Float32Array.of(1)]);
    program.dispose();
    await expect(program.run(Uint8Array.of(0))).rejects.toMatchObject({ code: 'disposed' });
  });
});

describe('a recorded program', () => {
  beforeEach(async () => {
    runtime = await openRuntime('webgpu');
    await registerKernels('webgpu');
  });

  test('makes one upload, one submit and one read-back, and allocates nothing once warm', async () => {
    const program = await runtime.compile([3, 7, 5], mixed);
    await program.run(pixelsOf(105));
    const spies = spyOnGpuCalls();
    await program.run(pixelsOf(105));
    expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 1, 1, 0, 0]);
  });

  test('keeps asking for a result, but only for the latest run and not for long', async () => {
    const program = await runtime.compile([1, 1, 1], (pixels) => [pixels]);
    const { mapAsync } = GPUBuffer.prototype;
    const { promise: released, resolve: release } = Promise.withResolvers();
    vi.spyOn(GPUBuffer.prototype, 'mapAsync').mockImplementation(function (mode) {
      return released.then(() => mapAsync.call(this, mode));
    });
    const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
    const { faults } = tf.backend();
    const { check } = faults;
    let open = 0;
    const overlaps = [];
    vi.spyOn(faults, 'check').mockImplementation(async () => {
      overlaps.push(++open);
      await check.call(faults);
      open--;
    });

    const runs = [1, 2].map((grey) => program.run(Uint8Array.of(grey)));
    await expect.poll(() => overlaps.length).toBeGreaterThan(10);
    expect(overlaps.at(-1)).toBe(1);
    clock.mockReturnValue(1000);
    await expect.poll(() => open).toBe(0);
    release();
    expect(await Promise.all(runs)).toEqual([[Float32Array.of(1)], [Float32Array.of(2)]]);
  });

  test('holds no more GPU memory after many rounds of compile, run and dispose', async () => {
    const created = vi.spyOn(GPUDevice.prototype, 'createBuffer');
    const destroyed = vi.spyOn(GPUBuffer.prototype, 'destroy');
    async function heldAfter(rounds: number) {
      for (let i = 0; i < rounds; i++) {
        const program = await runtime.compile([3, 7, 5], mixed);
        const running = Promise.all(Array.from({ length: 6 }, () => program.run(pixelsOf(105))));
        program.dispose();
        await running;
      }
      const buffers = created.mock.calls.length - new Set(destroyed.mock.contexts).size;
      return { buffers, tensors: tf.memory().numTensors, data: tf.backend().numDataIds() };
    }
    expect(await heldAfter(2)).toEqual(await heldAfter(10));
  });

  test('fits 64 crops of 200x200 with 64 channels into default limits', async () => {
    const created = vi.spyOn(GPUDevice.prototype, 'createBuffer');
    await runtime.compile([64, 200, 200], (pixels) => [
      tf.mean(convolve(pixels, tf.ones([1, 1, 1, 64]), { strides: 1, pad: 'same' }), [1, 2]),
    ]);
    const sizes = created.mock.calls.map(([{ size }]) => size);
    expect(Math.max(...sizes)).toBe(13 * 200 * 200 * 64 * 4);
  });

  test('refuses a layer too large for one crop, and an operation that needs values while tracing', async () => {
    const huge: Computation = (pixels) => [
      convolve(pixels, tf.ones([1, 1, 1, 900]), { strides: 1, pad: 'same' }),
    ];
    await expect(runtime.compile([2, 200, 200], huge)).rejects.toMatchObject({ code: 'too-large' });
    const peeking: Computation = (pixels) => [tf.scalar(pixels.dataSync()[0])];
    await expect(runtime.compile([1, 2, 2], peeking)).rejects.toMatchObject({ code: 'unsupported-graph' });
  });
});
