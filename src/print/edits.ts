/** The edits that the sensor guard learns to notice, each at about the least strength that should be refused. */
import type { Edit } from '../decision/guard.js';
import type { GreyImage } from '../image.js';
import { createRandom } from '../random.js';
import { addNoise, blur, sharpen, type Patch } from './distortions.js';
import { addJpegLoss } from './jpeg-loss.js';
import { rescale } from './resample.js';

/** Each changes the patch in place. */
const EDITORS: Record<Edit, (patch: Patch) => void> = {
  negative: (patch) => (patch.greys = patch.greys.map((grey) => 255 - grey)),
  blurred: (patch) => blur(patch, 0.7),
  sharpened: (patch) => sharpen(patch, 2),
  enlarged: (patch) => Object.assign(patch, rescale(patch, 1.3)),
  shrunk: (patch) => Object.assign(patch, rescale(patch, 0.77)),
  compressed: (patch) => addJpegLoss(patch, 40, 3, 5),
  noisy: (patch) => addNoise(patch, 6, createRandom(1)),
};

/** An edited copy of a square crop. */
export function applyEdit(edit: Edit, { width, data }: GreyImage): GreyImage {
  const patch = { size: width, greys: new Float32Array(data) };
  EDITORS[edit](patch);
  return {
    width: patch.size,
    height: patch.size,
    data: new Uint8Array(new Uint8ClampedArray(patch.greys).buffer),
  };
}
