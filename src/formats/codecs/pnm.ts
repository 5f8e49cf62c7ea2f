// Netpbm's PGM and PPM, binary and plain.
import type { Scan } from '../../image.js';
import { checkSize, checkSizes } from '../limits.js';
import { toGrey } from '../pixels/grey.js';
import { type Samples, toEightBits, unpackRows } from '../pixels/samples.js';
import { latin1, Reader } from '../reader.js';
import { corrupt, cutOff } from '../refusals.js';

const KIND = 'PGM or PPM';
const HASH = 0x23;

const isSpace = (byte: number): boolean => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;

/** Passes over white space and comments. */
function skipBlanks(file: Reader): void {
  const { bytes } = file;
  let at = file.position;
  for (let inComment = false; at < bytes.length; at++) {
    if (bytes[at] === HASH) inComment = true;
    else if (bytes[at] === 0x0a || bytes[at] === 0x0d) inComment = false;
    else if (!inComment && !isSpace(bytes[at])) break;
  }
  file.seek(at);
}

function readNumber(file: Reader): number {
  skipBlanks(file);
  const first = file.u8();
  if (!isDigit(first)) throw corrupt(KIND, 'it has other text where a number belongs');
  let value = first - 0x30;
  while (isDigit(file.bytes[file.position])) value = 10 * value + file.u8() - 0x30;
  return value;
}

function readPlain(file: Reader, count: number, max: number): Samples {
  if (file.remaining < 2 * count) throw cutOff(KIND);
  return new Uint16Array(count).map(() => Math.min(readNumber(file), max));
}

function readImage(file: Reader): Scan {
  const magic = file.text(2);
  const channels = magic === 'P3' || magic === 'P6' ? 3 : 1;
  const [width, height, max] = [readNumber(file), readNumber(file), readNumber(file)];
  checkSize(KIND, { width, height });
  if (max < 1 || max > 65535) throw corrupt(KIND, `it gives white as ${max}`);

  const layout = { rows: height, length: width * channels, depth: max > 255 ? 16 : 8 };
  const count = width * height * channels;
  let samples: Samples;
  if (magic === 'P2' || magic === 'P3') {
    samples = readPlain(file, count, max);
  } else {
    const length = (count * layout.depth) / 8;
    // One blank ends the header, but programs on Windows write two.
    const crlf = file.remaining === length + 2 && file.bytes[file.position] === 0x0d;
    samples = unpackRows(file.skip(crlf ? 2 : 1).take(length), layout);
  }
  const data = toGrey(toEightBits(samples, max), channels);
  return { width, height, data, format: channels === 1 ? 'pgm' : 'ppm', compression: 'lossless' };
}

/** A file may hold several images, one after another. */
export function decodePnm(bytes: Uint8Array): Scan[] {
  const file = new Reader(KIND, bytes);
  const scans: Scan[] = [];
  do {
    scans.push(readImage(file));
    checkSizes(KIND, scans);
    skipBlanks(file);
  } while (/^P[2356]/.test(latin1(bytes.subarray(file.position, file.position + 2))));
  return scans;
}
