import { expect, test } from 'vitest';
import { rejection, useBrowser, workerCount } from './harness.js';

const lab = useBrowser();
const BACKENDS = ['webgpu', 'wasm'];

test('several detectors each give their own answers, beside the page’s own tfjs', async () => {
  const page = await lab.newPage();
  expect(
    await page.evaluate(
      async () => ((await createDetector({ model: '/model' })).dispose(), typeof _tfengine),
    ),
  ).toBe('undefined');
  for (const path of ['tfjs-core/dist/tf-core.min.js', 'tfjs-backend-cpu/dist/tf-backend-cpu.min.js']) {
    await page.addScriptTag({ path: `node_modules/@tensorflow/${path}` });
  }
  const { results, own } = await page.evaluate(async (backends) => {
    const mine = tf.tensor1d([1, 2]);
    const detectors = await Promise.all(
      backends.map((backend) => createDetector({ model: '/model', backend })),
    );
    (await createDetector({ model: '/model' })).dispose();
    const results = await Promise.all(
      detectors.flatMap((one) => [live, spoof].map((x) => settle(one.detect(x)))),
    );
    return { results, own: [tf.getBackend(), tf.memory().numTensors, tf.sum(mine).arraySync()] };
  }, BACKENDS);
  const { live, spoof } = lab.fixture.right;
  expect(results).toEqual([live, spoof, live, spoof]);
  expect(own).toEqual(['cpu', 1, 3]);
});

test("an input stays the caller's, and changing it after the call changes nothing", async () => {
  const { page } = await lab.openDetector({ backend: 'wasm' });
  const { results, intact } = await page.evaluate(async () => {
    const context = new OffscreenCanvas(live.width, live.height).getContext('2d');
    context.drawImage(live, 0, 0);
    const pixels = context.getImageData(0, 0, live.width, live.height);
    const grey = { width: live.width, height: live.height, data: pixels.data.filter((_, i) => i % 4 === 0) };
    const blob = await (await fetch('/live.png')).blob();
    const file = await blob.arrayBuffer();
    const calls = [live, pixels, grey, file, blob].map((input) => settle(detector.detect(input)));
    const intact = [live.width, pixels.data.length, grey.data.length, file.byteLength].every(
      (size) => size > 0,
    );
    live.close();
    for (const bytes of [pixels.data, grey.data, new Uint8Array(file)]) bytes.fill(0);
    return { results: await Promise.all(calls), intact };
  });
  expect(intact).toBe(true);
  expect(results).toEqual(Array(5).fill(lab.fixture.right.live));
});

test('a closed bitmap or an element is refused, and the next call works', async () => {
  const { page, detect } = await lab.openDetector({ backend: 'wasm' });
  await page.evaluate(() => void (live.close(), (window.element = document.createElement('canvas'))));
  expect(await detect('live')).toEqual(rejection('bad-input', /closed/));
  expect(await detect('element')).toEqual(rejection('bad-input', /HTMLCanvasElement.*ImageBitmap/));
  expect(await detect('spoof')).toEqual(lab.fixture.right.spoof);
});

test('a canvas that adds noise does not move the score', async () => {
  const { page, detect, inWorker } = await lab.openDetector({ backend: 'wasm' });
  const clean = await detect('live');
  function addNoise() {
    for (const type of [self.CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D].filter(Boolean)) {
      const { getImageData } = type.prototype;
      type.prototype.getImageData = function (...args) {
        const image = getImageData.apply(this, args);
        for (let i = 0; i < image.data.length; i += 28) image.data.fill(image.data[i] ^ 1, i, i + 3);
        return image;
      };
    }
  }
  await Promise.all([page.evaluate(addNoise), inWorker(addNoise)]);
  expect(await detect('live')).toEqual(clean);
  // The noise is enough to show, where a canvas has to be read.
  await inWorker(() => delete self.VideoFrame);
  expect((await detect('live')).score).not.toBe(clean.score);
});

test.each(BACKENDS)('on %s, a batch starts a worker for each core, and they retire', async (backend) => {
  const { page, detect } = await lab.openDetector({ backend }, async (page) => {
    await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 }));
  });
  await detect('live');
  await page.evaluate(() => Array.fromAsync(detector.detectMany([live, spoof])));
  expect(page.workers().length).toBe(1);

  const batch = page.evaluate(async () => {
    function* prints() {
      while (!window.enough) yield* [live, 'not an image', spoof];
    }
    const items = await Array.fromAsync(detector.detectMany(prints()));
    return items.map(({ result, error }) => result?.verdict ?? error.name);
  });
  await workerCount(page).toBe(3);
  await page.evaluate(() => (window.enough = true));
  expect((await batch).join(' ')).toMatch(/^(live LiveprintError spoof ?)+$/);
  expect(page.workers().length).toBe(3);
  await workerCount(page).toBe(1);
});

test.each(BACKENDS)('after start-up on %s, detecting uses no network and stores nothing', async (backend) => {
  const requests = [];
  const { page, detect } = await lab.openDetector({ backend }, async (page) => {
    page.context().on('request', (request) => requests.push(request.url()));
  });
  expect(requests).toContain(`${lab.server.origin}/model`);
  await page.evaluate(async () => void (window.file = await (await fetch('/spoof.png')).blob()));
  const fetched = () => requests.splice(0).filter((url) => !url.startsWith('blob:'));
  fetched();

  expect(await detect('live')).toEqual(lab.fixture.right.live);
  expect(fetched()).toEqual([]);
  // The first file of a format loads that format's decoder, from wherever liveprint came from.
  await detect('file');
  expect(fetched().filter((url) => !url.startsWith(`${lab.server.origin}/parts/`))).toEqual([]);
  expect(await detect('file')).toEqual(lab.fixture.right.spoof);
  expect(fetched()).toEqual([]);

  const stored = await page.evaluate(async () => [
    (await navigator.storage.estimate()).usage,
    (await indexedDB.databases()).length,
    (await caches.keys()).length,
    localStorage.length,
    sessionStorage.length,
  ]);
  expect([...stored, (await page.context().cookies()).length]).toEqual([0, 0, 0, 0, 0, 0]);
});

test.each([{}, { workerUrl: '/worker/worker.js' }])(
  'a decoder that failed to download is fetched again: %o',
  async (options) => {
    const { page, detect } = await lab.openDetector({ backend: 'wasm', ...options });
    await page.evaluate(async () => void (window.file = await (await fetch('/spoof.png')).blob()));
    await page.context().route('**/png-*.js', (route) => route.abort(), { times: 1 });
    expect(await detect('file')).toEqual(rejection(expect.any(String), /did not load/));
    expect(await detect('file')).toEqual(lab.fixture.right.spoof);
  },
);
