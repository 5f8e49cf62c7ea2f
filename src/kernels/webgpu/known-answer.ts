import * as tf from '@tensorflow/tfjs-core';
import { sizeOf } from '../../backend/dispatch.js';
import { computeFailed } from '../../backend/faults.js';
import { recordRoutine } from '../../backend/gpu-routine.js';
import { sum } from '../../statistics.js';
import { convolve } from '../convolve.js';
import { range } from './wgsl.js';

const SIDE = 4;
const CHANNELS = 4;
const SHAPES = [[1, SIDE, SIDE, CHANNELS], [3, 3, CHANNELS, CHANNELS], [CHANNELS]];

/** Small whole numbers, whose sums are exact in any order. */
const [X, FILTER, BIAS] = SHAPES.map((shape) =>
  new Float32Array(sizeOf(shape)).map((_, i) => ((i * i + 3 * i) % 13) - 6),
);

function convolvedAt(row: number, column: number, channel: number): number {
  const products = range(9 * CHANNELS).map((term) => {
    const tap = Math.floor(term / CHANNELS);
    const [y, x] = [row + Math.floor(tap / 3) - 1, column + (tap % 3) - 1];
    if (Math.min(y, x) < 0 || Math.max(y, x) >= SIDE) return 0;
    return X[(y * SIDE + x) * CHANNELS + (term % CHANNELS)] * FILTER[term * CHANNELS + channel];
  });
  return sum(products) + BIAS[channel];
}

function expectedAt(index: number): number {
  const pixel = Math.floor(index / CHANNELS);
  const [top, left] = [2 * Math.floor(pixel / (SIDE / 2)), 2 * (pixel % (SIDE / 2))];
  return Math.max(0, ...range(4).map((i) => convolvedAt(top + (i >> 1), left + (i & 1), index % CHANNELS)));
}

const passed = new WeakSet<tf.KernelBackend>();

/** Rejects if the current device gets a padded convolution with bias, ReLU and pooling wrong. */
export async function checkConvolution(): Promise<void> {
  const backend = tf.backend();
  if (passed.has(backend)) return;
  const routine = await recordRoutine(SHAPES, (inputs) => {
    const [x, filter, bias] = inputs as tf.Tensor4D[];
    return [convolve(x, filter, { bias, strides: 1, pad: 'same', activation: 'relu', pool: 'max' })];
  });
  const [values] = await routine.run([X, FILTER, BIAS]).finally(() => routine.dispose());
  if (values.some((value, i) => value !== expectedAt(i)))
    throw computeFailed('The GPU failed a known-answer test of a convolution');
  passed.add(backend);
}
