import type { GreyImage } from '../../src/image.js';
import { padTo } from '../../src/print/crops.js';
import { blur, sharpen, type Patch } from '../../src/print/distortions.js';
import { addJpegLoss } from '../../src/print/jpeg-loss.js';
import { tilt } from '../../src/print/resample.js';
import { createRandom } from '../../src/random.js';
import { paint } from '../support/non-prints.js';

type Change = (image: GreyImage) => GreyImage;

const at = ({ width, height, data }: GreyImage, x: number, y: number) =>
  data[Math.max(0, Math.min(y, height - 1)) * width + Math.max(0, Math.min(x, width - 1))];
const mapGreys =
  (change: (grey: number) => number): Change =>
  (image) =>
    paint(image.width, image.height, (x, y) => change(at(image, x, y)));

export const crop = (image: GreyImage, side: number) =>
  paint(side, side, (x, y) => at(image, x + ((image.width - side) >> 1), y + ((image.height - side) >> 1)));

/** The library's filters work on squares. */
const filter =
  (change: (patch: Patch) => void): Change =>
  (image) => {
    const { width: size, data } = crop(image, Math.max(image.width, image.height));
    const patch = { size, greys: new Float32Array(data) };
    change(patch);
    return paint(size, size, (x, y) => patch.greys[y * size + x]);
  };

const rescale =
  (scale: number): Change =>
  (image) =>
    paint(Math.round(image.width * scale), Math.round(image.height * scale), (column, row) => {
      const [x, y] = [Math.floor(column / scale), Math.floor(row / scale)];
      const [right, down] = [column / scale - x, row / scale - y];
      const along = (line: number) => at(image, x, line) * (1 - right) + at(image, x + 1, line) * right;
      return along(y) * (1 - down) + along(y + 1) * down;
    });

const random = createRandom(1);

/** What happens to honest scans. */
export const CHANGES: Record<string, Change> = {
  unchanged: (image) => image,
  turned: (image) => paint(image.height, image.width, (x, y) => at(image, y, image.height - 1 - x)),
  'turned by 10 degrees': filter((patch) => tilt(patch, Math.PI / 18)),
  mirrored: (image) => paint(image.width, image.height, (x, y) => at(image, image.width - 1 - x, y)),
  shifted: (image) => paint(image.width + 9, image.height + 14, (x, y) => at(image, x - 9, y - 14)),
  'given a wide margin': (image) => padTo(image, 501),
  'saved as JPEG 90': filter((patch) => addJpegLoss(patch, 90, 0, 0)),
  noisy: mapGreys((grey) => grey + 2 * random.normal()),
};

/** What someone might try on a spoof. */
export const DISGUISES: Record<string, Change> = {
  inverted: mapGreys((grey) => 255 - grey),
  stretched: mapGreys((grey) => 128 + 1.5 * (grey - 128)),
  faded: mapGreys((grey) => 255 - 0.7 * (255 - grey)),
  'lightened by a gamma curve': mapGreys((grey) => 255 * (grey / 255) ** 0.7),
  darkened: mapGreys((grey) => 0.8 * grey),
  'very noisy': mapGreys((grey) => grey + 6 * random.normal()),
  binarised: mapGreys((grey) => (grey > 140 ? 255 : 0)),
  sharpened: filter((patch) => sharpen(patch, 1.5)),
  cropped: (image) => crop(image, 160),
  ...Object.fromEntries(
    [0.5, 1, 2].map((radius) => [`blurred by ${radius}`, filter((patch) => blur(patch, radius))]),
  ),
  ...Object.fromEntries([0.5, 0.85, 1.2, 2].map((scale) => [`rescaled by ${scale}`, rescale(scale)])),
  ...Object.fromEntries(
    [15, 50].map((quality) => [
      `saved as JPEG ${quality}`,
      filter((patch) => addJpegLoss(patch, quality, 0, 0)),
    ]),
  ),
};
