import { assignFolds } from '../datasets/folds.js';
import type { Labels } from '../datasets/types.js';
import { LiveprintError } from '../errors.js';
import { createRandom } from '../random.js';

/** Indices of the crew's prints. */
export interface Split {
  training: number[];
  heldOut: number[];
}

/** The fold of each of `indices`. A finger is never split. */
export function foldsOf(prints: Labels[], indices: number[], count: number, seed: number): number[] {
  return assignFolds(
    indices.map((i) => prints[i]),
    count,
    createRandom(seed),
  );
}

/**
 * With `every`, holds out each of `count` folds that leaves every class to train on. Without, only the first that has
 * every class on both sides.
 */
export function holdOut(
  prints: Labels[],
  indices: number[],
  count: number,
  seed: number,
  every = false,
): Split[] {
  const folds = foldsOf(prints, indices, count, seed);
  const classesIn = (side: number[]): number => new Set(side.map((i) => prints[i].label)).size;
  const isWhole = (side: number[]): boolean => classesIn(side) === classesIn(indices);
  const splits = Array.from({ length: count }, (_, fold) => ({
    training: indices.filter((_, i) => folds[i] !== fold),
    heldOut: indices.filter((_, i) => folds[i] === fold),
  })).filter(({ training, heldOut }) => isWhole(training) && heldOut.length > 0);
  const chosen = every ? splits : splits.filter(({ heldOut }) => isWhole(heldOut)).slice(0, 1);
  if (isWhole(heldOutBy(chosen))) return chosen;
  throw new LiveprintError(
    'bad-dataset',
    'Too few fingers to hold some of each class out. Add prints of more fingers.',
  );
}

export function heldOutBy(splits: Split[]): number[] {
  return splits.flatMap(({ heldOut }) => heldOut);
}
