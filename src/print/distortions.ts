import type { Random } from '../random.js';
import { mean } from '../statistics.js';

/** A square of grey levels, row by row. Every function here changes it in place. */
export interface Patch {
  size: number;
  greys: Float32Array;
}

/** The patch under a 5x5 Gaussian, with its edges repeated. */
function blurred({ size, greys }: Patch, deviation: number): Float32Array {
  const [near, far] = [1, 2].map((distance) => Math.exp(-(distance ** 2) / (2 * deviation ** 2)));
  const total = 1 + 2 * near + 2 * far;
  const last = size - 1;
  // Each pass blurs the rows and writes them as columns.
  const pass = (from: Float32Array): Float32Array => {
    const to = new Float32Array(from.length);
    for (let y = 0, row = 0; y < size; y++, row += size) {
      for (let x = 0; x < size; x++) {
        const nearer = from[row + Math.max(x - 1, 0)] + from[row + Math.min(x + 1, last)];
        const farther = from[row + Math.max(x - 2, 0)] + from[row + Math.min(x + 2, last)];
        to[x * size + y] = (from[row + x] + near * nearer + far * farther) / total;
      }
    }
    return to;
  };
  return pass(pass(greys));
}

/** `deviation` is in pixels. */
export function blur(patch: Patch, deviation: number): void {
  patch.greys.set(blurred(patch, deviation));
}

/** An unsharp mask of radius 1. */
export function sharpen(patch: Patch, amount: number): void {
  const { greys } = patch;
  const soft = blurred(patch, 1);
  for (let i = 0; i < greys.length; i++) greys[i] += amount * (greys[i] - soft[i]);
}

/** Scales the greys about their mean, then adds `offset`. */
export function relight({ greys }: Patch, gain: number, offset = 0): void {
  const middle = mean(greys);
  for (let i = 0; i < greys.length; i++) greys[i] = (greys[i] - middle) * gain + middle + offset;
}

/** Below 1 it lightens the dark greys most, and above 1 it darkens. */
export function applyGamma({ greys }: Patch, gamma: number): void {
  for (let i = 0; i < greys.length; i++) greys[i] = 255 * (Math.max(greys[i], 0) / 255) ** gamma;
}

/** Triangular noise: near enough to normal, at a fraction of the cost. */
export function addNoise({ greys }: Patch, deviation: number, random: Random): void {
  const scale = deviation * Math.sqrt(6);
  for (let i = 0; i < greys.length; i++) greys[i] += scale * (random.next() - random.next());
}
