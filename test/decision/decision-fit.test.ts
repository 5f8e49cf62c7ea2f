import { expect, test } from 'vitest';
import { decide } from '../../src/decision/decide.js';
import { fitDecision } from '../../src/decision/decision-fit.js';

const spread = (label, low, high) =>
  Array.from({ length: 100 }, (_, i) => ({
    label,
    finger: `${label}${i}`,
    scores: [[low + ((high - low) * i) / 99]],
  }));
const live = spread('live', 0.6, 1);
const settings = {
  fusion: { rule: 'sugeno-weber', p: 0 },
  voting: 'mean',
  threshold: 'search',
  minThreshold: 0,
  experts: [{ name: 'only' }],
};
const fit = (changes, spoofs = spread('spoof', 0, 0.05)) =>
  fitDecision({ ...settings, ...changes }, [...live, ...spoofs]);
const rejected = (decision) => live.filter(({ scores }) => decide(decision, scores).score <= 0.5).length;

test('caution spends its share of the live prints, and no more', () => {
  expect(rejected(fit({}))).toBe(0);
  expect(rejected(fit({ caution: { share: 0.05, threshold: 0.9 } }))).toBe(5);
});

test('caution stops at its own threshold', () => {
  expect(fit({ caution: { share: 0.05, threshold: 0.5 } }).threshold).toBe(0.5);
});

test('caution never lowers a threshold, nor moves a fixed one', () => {
  const caution = { share: 0.05, threshold: 0.5 };
  const close = spread('spoof', 0, 0.9);
  expect(fit({ caution }, close).threshold).toBe(fit({}, close).threshold);
  expect(fit({ caution, threshold: 0.2 }).threshold).toBe(0.2);
});
