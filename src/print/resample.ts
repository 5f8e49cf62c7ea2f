import { clamp } from '../statistics.js';
import type { Patch } from './distortions.js';

/** The Catmull-Rom kernel, which is what editors call bicubic. */
function cubic(distance: number): number {
  const d = Math.abs(distance);
  return d < 1 ? 1 + d * d * (1.5 * d - 2.5) : -0.5 * (d - 1) * (d - 2) ** 2;
}

/** Keeps as much of the top left as still fits the patch. */
export function rescale({ size, greys }: Patch, scale: number): Patch {
  const side = Math.min(size, Math.floor(size * scale));
  // Each pass also transposes, so the second one does the columns.
  const pass = (source: Float32Array, rows: number): Float32Array => {
    const result = new Float32Array(side * rows);
    for (let x = 0; x < side; x++) {
      const at = (x + 0.5) / scale - 0.5;
      for (let tap = Math.floor(at) - 1; tap <= Math.floor(at) + 2; tap++) {
        const [weight, column] = [cubic(at - tap), clamp(tap, 0, size - 1)];
        for (let y = 0; y < rows; y++) result[x * rows + y] += weight * source[y * size + column];
      }
    }
    return result;
  };
  return { size: side, greys: pass(pass(greys, size), side) };
}

/** Turns the patch about its centre, in place. The corners are filled by reflection. */
export function tilt({ size, greys }: Patch, radians: number): void {
  const source = greys.slice();
  const [cos, sin, middle] = [Math.cos(radians), Math.sin(radians), (size - 1) / 2];
  const reflect = (at: number): number => Math.min(Math.abs(at), 2 * (size - 1) - at);
  const [weights, columns] = [new Float64Array(4), new Int32Array(4)];
  for (let i = 0; i < greys.length; i++) {
    const dx = (i % size) - middle;
    const dy = Math.floor(i / size) - middle;
    const x = middle + dx * cos + dy * sin;
    const y = middle + dy * cos - dx * sin;
    for (let tap = 0, column = Math.floor(x) - 1; tap < 4; tap++, column++) {
      weights[tap] = cubic(x - column);
      columns[tap] = reflect(column);
    }
    let sum = 0;
    for (let row = Math.floor(y) - 1; row <= Math.floor(y) + 2; row++) {
      const start = reflect(row) * size;
      let across = 0;
      for (let tap = 0; tap < 4; tap++) across += weights[tap] * source[start + columns[tap]];
      sum += cubic(y - row) * across;
    }
    greys[i] = sum;
  }
}
