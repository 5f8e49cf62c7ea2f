import * as v from 'valibot';
import type { GreyImage, Label } from '../image.js';
import type { Random } from '../random.js';
import { wholeNumber } from '../schemas.js';
import { cutCrops } from './crops.js';
import { addNoise, applyGamma, blur, relight, sharpen, type Patch } from './distortions.js';
import { addJpegLoss } from './jpeg-loss.js';
import type { Mask } from './mask.js';
import { normalBoxes, uniformBox } from './placement.js';
import { tilt } from './resample.js';

const upTo = (most: number) => v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(most)), 0);

export const augmentationSchema = v.strictObject({
  /** `uniform` is anywhere on the print. `normal` is the first paper's 2-D normal about its centre. */
  placement: v.optional(v.picklist(['uniform', 'normal']), 'uniform'),
  /** Turns by 0, 90, 180 or 270 degrees. */
  turns: v.optional(v.boolean(), false),
  mirror: v.optional(v.boolean(), false),
  /** This share of the patches is turned by a few degrees, which resamples it. */
  tilt: upTo(1),
  /** The largest change of contrast either way, as the natural logarithm of the gain. */
  contrast: upTo(1),
  /** The largest change either way, in grey levels. */
  brightness: upTo(128),
  /** Half of the patches get noise, with a standard deviation of up to this many grey levels. */
  noise: upTo(32),
  /** This share of the patches is saved as a JPEG, at `quality` or better. */
  jpeg: v.optional(v.strictObject({ share: upTo(1), quality: wholeNumber(50, 100) })),
  /**
   * The shares of spoof patches that are retouched in each way. Spoofs are often crisper or darker than skin, and a
   * network that learns only that is fooled by a filter. Live patches are left alone, which keeps the true cue.
   */
  disguise: v.optional(
    v.strictObject({ blur: upTo(1), sharpen: upTo(1), contrast: upTo(1), gamma: upTo(1), noise: upTo(1) }),
  ),
});

export type Augmentation = v.InferOutput<typeof augmentationSchema>;

const MOST_TILT = Math.PI / 12;
/** Disguises are mild: stronger changes are the sensor guard's to refuse. */
const BLUR_DEVIATIONS = [0.35, 1.1] as const;
const MOST_SHARPENING = 2;
const LOG_GAINS = [-0.7, 0.3] as const;
const LOG_GAMMAS = [-0.7, 0.3] as const;
const MOST_GREYS = 64;
const NOISE_DEVIATIONS = [2, 8] as const;

function orient(pixels: Uint8Array, size: number, quarterTurns: number, mirror: boolean): Patch {
  let [origin, across, down] = mirror ? [size - 1, -1, size] : [0, 1, size];
  for (let i = 0; i < quarterTurns; i++) [origin, across, down] = [origin + (size - 1) * down, -down, across];
  const greys = new Float32Array(pixels.length);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) greys[y * size + x] = pixels[origin + y * down + x * across];
  }
  return { size, greys };
}

/** A changed copy of a square of pixels. Only a patch labelled `spoof` is disguised. */
export function augmentPatch(
  pixels: Uint8Array,
  size: number,
  augmentation: Augmentation,
  random: Random,
  label?: Label,
): Uint8Array {
  const { turns, mirror, contrast, brightness, noise, jpeg, disguise } = augmentation;
  const within = (limit: number): number => random.between(-limit, limit);
  const chance = (share: number): boolean => share > 0 && random.next() < share;

  const patch = orient(pixels, size, turns ? random.int(4) : 0, mirror && chance(0.5));
  if (chance(augmentation.tilt)) tilt(patch, within(MOST_TILT));
  if (disguise && label === 'spoof') {
    if (chance(disguise.blur)) blur(patch, random.between(...BLUR_DEVIATIONS));
    if (chance(disguise.sharpen)) sharpen(patch, random.between(0, MOST_SHARPENING));
    if (chance(disguise.gamma)) applyGamma(patch, Math.exp(random.between(...LOG_GAMMAS)));
    if (chance(disguise.contrast)) relight(patch, Math.exp(random.between(...LOG_GAINS)), within(MOST_GREYS));
    if (chance(disguise.noise)) addNoise(patch, random.between(...NOISE_DEVIATIONS), random);
  }
  relight(patch, Math.exp(within(contrast)), within(brightness));
  if (noise > 0 && chance(0.5)) addNoise(patch, random.between(0, noise), random);
  if (jpeg && chance(jpeg.share)) {
    addJpegLoss(patch, jpeg.quality + random.int(101 - jpeg.quality), random.int(8), random.int(8));
  }
  return new Uint8Array(new Uint8ClampedArray(patch.greys).buffer);
}

/** A random square of the print, augmented. The image must be at least `size` each way, and the mask not empty. */
export function samplePatch(
  image: GreyImage,
  mask: Mask,
  size: number,
  augmentation: Augmentation,
  random: Random,
  label?: Label,
): Uint8Array {
  const boxes =
    augmentation.placement === 'normal'
      ? normalBoxes(mask, size, 1, random)
      : [uniformBox(mask, size, random)];
  return augmentPatch(cutCrops(image, boxes), size, augmentation, random, label);
}
