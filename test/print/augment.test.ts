import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import type { Label } from '../../src/image.js';
import { augmentationSchema, augmentPatch, samplePatch } from '../../src/print/augment.js';
import { blur, sharpen } from '../../src/print/distortions.js';
import { addJpegLoss } from '../../src/print/jpeg-loss.js';
import { findForeground, maskImage } from '../../src/print/mask.js';
import { tilt } from '../../src/print/resample.js';
import { createRandom } from '../../src/random.js';
import { paint } from '../support/non-prints.js';
import { oval, QUICK } from './fixtures.js';

type Settings = v.InferInput<typeof augmentationSchema>;

const SIZE = 24;
const RIDGES = paint(SIZE, SIZE, (x, y) => 128 + 60 * Math.sin(0.6 * x + 0.3 * y)).data;

function draws(settings: Settings, label?: Label, pixels = RIDGES) {
  const augmentation = v.parse(augmentationSchema, settings);
  const random = createRandom(1);
  return Array.from({ length: 200 }, () =>
    augmentPatch(pixels, Math.sqrt(pixels.length), augmentation, random, label),
  );
}

const distance = (a: ArrayLike<number>, b: ArrayLike<number> = RIDGES) =>
  Math.sqrt(Array.from(a).reduce((sum, grey, i) => sum + (grey - b[i]) ** 2, 0) / a.length);
const changedShare = (patches: Uint8Array[]) =>
  patches.filter((patch) => distance(patch) > 0).length / patches.length;

describe('augmentPatch', () => {
  it('changes nothing by default', () => {
    expect(changedShare(draws({}, 'spoof'))).toBe(0);
  });

  it('turns and mirrors', () => {
    const seen = (settings: Settings) =>
      new Set(draws(settings, 'live', Uint8Array.of(1, 2, 3, 4)).map((patch) => patch.join('')));
    expect(seen({ turns: true })).toEqual(new Set(['1234', '3142', '4321', '2413']));
    expect(seen({ mirror: true })).toEqual(new Set(['1234', '2143']));
    expect(seen({ turns: true, mirror: true }).size).toBe(8);
  });

  it.each([{ brightness: 10 }, { noise: 10 }])('reaches but does not pass %o', (settings) => {
    const most = Math.max(...draws(settings).map((patch) => distance(patch)));
    expect(most).toBeGreaterThan(9);
    expect(most).toBeLessThan(11);
  });

  it('clips rather than wraps', () => {
    const patches = draws({ brightness: 20 }, 'live', Uint8Array.of(0, 0, 255, 255));
    expect(patches.every(([black, , white]) => black <= 20 && white >= 235)).toBe(true);
  });

  it.each(['blur', 'sharpen', 'contrast', 'gamma', 'noise'])('disguises spoofs alone by %s', (kind) => {
    const settings = { disguise: { [kind]: 0.5 } };
    expect(changedShare(draws(settings, 'live'))).toBe(0);
    expect(changedShare(draws(settings))).toBe(0);
    expect(Math.abs(changedShare(draws(settings, 'spoof')) - 0.5)).toBeLessThan(0.1);
  });

  it.each([{ jpeg: { share: 0.3, quality: 60 } }, { tilt: 0.3 }])(
    'changes the share asked for by %o',
    (settings) => {
      expect(Math.abs(changedShare(draws(settings)) - 0.3)).toBeLessThan(0.1);
    },
  );
});

describe('JPEG loss', () => {
  it("rounds a frequency to libjpeg's step", () => {
    // The first horizontal frequency has a step of 11 at quality 50, and of 2 at quality 90.
    const wave = (coefficient: number) =>
      Float32Array.from(
        { length: 64 },
        (_, i) => 128 + (coefficient / Math.sqrt(32)) * Math.cos(((2 * (i % 8) + 1) * Math.PI) / 16),
      );
    for (const [quality, rounded] of [
      [50, 33],
      [90, 30],
    ]) {
      const greys = wave(30.4);
      addJpegLoss({ size: 8, greys }, quality, 0, 0);
      expect(distance(greys, wave(rounded))).toBeLessThan(1e-3);
    }
  });

  it('is slight at quality 100, wherever the blocks start', () => {
    fc.assert(
      fc.property(fc.nat(7), fc.nat(7), (left, top) => {
        const greys = Float32Array.from(RIDGES);
        addJpegLoss({ size: SIZE, greys }, 100, left, top);
        expect(distance(greys)).toBeLessThan(0.4);
      }),
      QUICK,
    );
  });
});

it('tilts a slope exactly inside the patch, and fills the corners from the patch', () => {
  const offsets = (i: number) => [(i % SIZE) - 11.5, Math.floor(i / SIZE) - 11.5];
  fc.assert(
    fc.property(fc.integer({ min: -45, max: 45 }), (degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const greys = new Float32Array(SIZE * SIZE).map((_, i) => 100 + offsets(i)[0]);
      tilt({ size: SIZE, greys }, angle);
      greys.forEach((grey, i) => {
        const [x, y] = offsets(i);
        if (Math.hypot(x, y) < 9)
          expect(grey).toBeCloseTo(100 + x * Math.cos(angle) + y * Math.sin(angle), 3);
        else expect(Math.abs(grey - 100)).toBeLessThan(12);
      });
    }),
    { ...QUICK, numRuns: 10 },
  );
});

it('blurs a point into a Gaussian, and sharpens by the difference', () => {
  const point = () => ({ size: 7, greys: Float32Array.from({ length: 49 }, (_, i) => Number(i === 24)) });
  const [soft, crisp] = [point(), point()];
  blur(soft, 1);
  sharpen(crisp, 1);
  expect(soft.greys.reduce((sum, grey) => sum + grey)).toBeCloseTo(1);
  expect(soft.greys[32] / soft.greys[24]).toBeCloseTo(Math.exp(-1));
  expect(crisp.greys[24]).toBeCloseTo(2 - soft.greys[24]);
});

it.each(['uniform', 'normal'] as const)(
  'samples %s patches from the print, not from its background',
  (placement) => {
    const mask = findForeground(oval(70, 100));
    const picture = maskImage(mask);
    const augmentation = v.parse(augmentationSchema, { placement });
    const random = createRandom(1);
    const patches = Array.from({ length: 200 }, () => samplePatch(picture, mask, 32, augmentation, random));
    const onPrint = patches.reduce((sum, patch) => sum + patch.filter(Boolean).length, 0);
    expect(onPrint / (200 * 32 * 32)).toBeGreaterThan(0.98);
  },
);
