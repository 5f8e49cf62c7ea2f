import { describe, expect, test } from 'vitest';
import { encodePng } from '../../src/formats/encode.js';
import { createDetector } from '../../src/index.js';
import { decodeModel } from '../../src/model/file.js';
import { simulateFiles } from '../../src/simulator/files.js';
import { simulatePrint } from '../../src/simulator/index.js';
import {
  evaluate,
  recipes,
  survey,
  train,
  type PrintFile,
  type TrainingProgress,
  type TrainOptions,
} from '../../src/train.js';
import { paint } from '../support/non-prints.js';
import { livePrint, tinyRecipe } from '../support/tiny-model.js';

const file = (path: string, bytes: Uint8Array): PrintFile => ({ path, read: async () => bytes });
const drawn = (files: PrintFile[]) =>
  Promise.all(files.map(async ({ path, read }) => file(path, await read())));

const files = await drawn(simulateFiles({ count: 48, materials: ['latex', 'gelatine'] }));
const unseen = await drawn(simulateFiles({ count: 16, materials: ['latex', 'gelatine'], seed: 2 }));
const liveFiles = files.filter(({ path }) => path.startsWith('Live'));
const trainTiny = (options: Partial<TrainOptions> = {}) =>
  train({ files, recipe: tinyRecipe, backend: 'wasm', ...options });
const fnnOnly = { ...tinyRecipe, experts: tinyRecipe.experts.slice(0, 1) };

test('a model learns, reports its progress, and is the same for the same seed', async () => {
  const reports: TrainingProgress[] = [];
  const { model, card } = await trainTiny({ onProgress: (progress) => reports.push(progress) });
  expect((await evaluate({ model, files: unseen })).ace).toBeLessThanOrEqual(0.125);
  expect(card).toMatchObject({
    data: { live: { prints: 24, fingers: 12 }, materials: ['gelatine', 'latex'] },
  });
  expect(JSON.stringify(card)).not.toMatch(/\.png/);
  expect(card.heldOut.live.prints).toBe(2 * card.heldOut.live.fingers);

  const fractions = reports.filter(({ stage }) => stage === 'training').map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(new Set(reports.map(({ expert }) => expert))).toEqual(new Set([undefined, 'fnn', 'cnn']));
  expect(reports.some(({ secondsLeft }) => secondsLeft! > 0)).toBe(true);
  expect(reports.at(-1)).toEqual({ stage: 'done', fraction: 1 });

  expect(Buffer.compare((await trainTiny({ files: files.toReversed() })).model, model)).toBe(0);
  expect(decodeModel((await trainTiny({ seed: 2 })).model).decision.bounds).not.toEqual(
    decodeModel(model).decision.bounds,
  );
});

test('the card gives the APCER of each material when it is left out', async () => {
  const { card } = await trainTiny({ recipe: { ...fnnOnly, unseenMaterials: 2 } });
  expect(card.unseenMaterials).toMatchObject([
    { material: 'gelatine', apcer: { value: expect.any(Number) } },
    { material: 'latex', apcer: { value: expect.any(Number) } },
  ]);
});

test('a refit holds out every finger once, and keeps experts that learnt from all', async () => {
  const recipe = { ...fnnOnly, refit: 0.5 };
  const [halves, thirds] = [
    await trainTiny({ recipe: { ...recipe, folds: 2 } }),
    await trainTiny({ recipe: { ...recipe, folds: 3 } }),
  ];
  const { data, heldOut } = thirds.card;
  expect(heldOut).toMatchObject({ live: data.live, spoof: data.spoof });
  const [one, other] = [halves, thirds].map(({ model }) => decodeModel(model));
  expect(one.experts).toEqual(other.experts);
  expect(one.decision.bounds).not.toEqual(other.decision.bounds);
  expect((await evaluate({ model: thirds.model, files: unseen })).ace).toBeLessThanOrEqual(0.125);
});

test('an operating point is measured on the very experts that are saved', async () => {
  const options = { operatingPoint: { maxBpcer: 0.49 } };
  const [plain, refitting] = [
    await trainTiny({ ...options, recipe: fnnOnly }),
    await trainTiny({ ...options, recipe: { ...fnnOnly, refit: 1 } }),
  ];
  expect(Buffer.compare(refitting.model, plain.model)).toBe(0);
});

test('the card says what it cannot know', async () => {
  const letters = (i: number) => String.fromCharCode(97 + (i % 26), 97 + Math.floor(i / 26));
  const nameless = files.map(({ path, read }, i) => ({
    path: `${path.split('/')[0]}/scan${letters(i)}.png`,
    read,
  }));
  const { card } = await trainTiny({ files: nameless, recipe: { ...fnnOnly, unseenMaterials: 1 } });
  expect(card.notes.join()).toMatch(/optimistic.*absent from training is unknown/);
});

test('every kind of expert can play in one orchestra', async () => {
  const grid = { log2C: [3], log2Gamma: [-9] };
  const experts = [
    { kind: 'svm', name: 'crop', descriptors: ['lpq'], patches: { perPrint: 4 }, grid },
    { kind: 'print-svm', name: 'whole', features: { descriptors: ['lbp', 'hog'], rule: 'con' }, grid },
    { kind: 'one-class', name: 'skin', descriptors: ['hog', 'lbp'], patches: { perPrint: 8 }, rank: 4 },
  ] as const;
  const { model } = await trainTiny({
    recipe: { ...tinyRecipe, experts: structuredClone(experts) as never },
  });
  const { ace, experts: alone } = await evaluate({ model, files: unseen });
  expect(alone.map(({ name }) => name)).toEqual(['crop', 'whole', 'skin']);
  expect(ace).toBeLessThanOrEqual(0.125);
});

test('a model of two scanners accepts both, and refuses a third', async () => {
  const second = simulateFiles({ count: 48, scanner: 'capacitive', seed: 3 });
  const under = (folder: string, list: PrintFile[]) =>
    list.map(({ path, read }) => ({ path: `${folder}/${path}`, read }));
  const { model } = await trainTiny({
    files: [...under('a', files), ...under('b', second)],
    recipe: fnnOnly,
  });
  const detector = await createDetector({ model });
  const reasonFor = async (scanner: 'optical' | 'capacitive' | 'thermal') =>
    (await detector.detect(simulatePrint({ scanner, finger: 1, impression: 1, seed: 9 }))).reason;
  expect([await reasonFor('optical'), await reasonFor('capacitive'), await reasonFor('thermal')]).toEqual([
    undefined,
    undefined,
    'unfamiliar-sensor',
  ]);

  const { data } = livePrint();
  const blocky = paint(296, 360, (x, y) => data[(y & ~1) * 296 + (x & ~1)]);
  const { message } = await detector.detect({ ...blocky, compression: 'wsq' });
  expect(message).toMatch(/compression \(wsq\).*\(lossless\)/);
  expect(message).not.toMatch(/another scanner/);
  detector.dispose();
});

test('a survey names what training would leave out', async () => {
  const strays = [
    file('Live/1_1 (1).png', await liveFiles[0].read()),
    file('Live/90_1.png', encodePng(paint(296, 360, () => 255))),
    file('Live/91_1.png', new Uint8Array(3)),
  ];
  const { live, notices, problem, advice } = await survey({ files: [...files, ...strays] });
  expect({ live, problem }).toEqual({ live: { prints: 24, fingers: 12 }, problem: undefined });
  expect(notices).toEqual(
    [/unreadable.*91_1/, /duplicate.*1_1 \(1\)/, /90_1.*no-print/].map((text) => expect.stringMatching(text)),
  );
  expect(advice.join()).toMatch(/uncertain/);
});

describe('training stops, and says why', () => {
  const otherSize = simulateFiles({ count: 48, scanner: 'thermal' }).filter(({ path }) =>
    path.startsWith('Fake'),
  );
  test.each([
    ['one class', { files: liveFiles }, 'bad-dataset', /no usable spoof prints/],
    [
      'one class, under a fusion that is fitted',
      { files: liveFiles, recipe: { ...recipes['live-only'], fusion: { rule: 'logistic' } } },
      'bad-dataset',
      /no usable spoof prints/,
    ],
    ['too few prints', { files: files.slice(0, 12) }, 'bad-dataset', /Too few prints/],
    ['a shortcut', { files: [...liveFiles, ...otherSize] }, 'bad-dataset', /image size alone/],
    [
      'an operating point beyond the data',
      { operatingPoint: { maxApcer: 0.01 } },
      'bad-dataset',
      /299 held-out/,
    ],
    ['a rate in per cent', { operatingPoint: { maxApcer: 5 } }, 'bad-option', /0\.05 for 5%/],
    ['a ninth expert', { imported: [...'abcdefg'].map((name) => ({ name })) }, 'bad-recipe', /more than 8/],
    ['an unknown recipe', { recipe: 'toString' }, 'bad-recipe', /none named/],
    [
      'a misspelt setting',
      { recipe: { ...tinyRecipe, fold: 3 } },
      'bad-recipe',
      /fold: there is no such setting/,
    ],
    ['a misspelt option', { sead: 1 }, 'bad-option', /sead/],
  ])('%s', async (_, options, code, message) => {
    await expect(trainTiny(options)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('its signal', async () => {
    const stop = new AbortController();
    const onProgress = ({ loss }: TrainingProgress) => loss && stop.abort();
    await expect(trainTiny({ signal: stop.signal, onProgress })).rejects.toMatchObject({ code: 'aborted' });
  });
});
