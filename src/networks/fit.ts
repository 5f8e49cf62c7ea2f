import * as tf from '@tensorflow/tfjs-core';
import * as v from 'valibot';
import { Routines } from '../backend/routines.js';
import type { BackendName, Work } from '../backend/types.js';
import { LiveprintError } from '../errors.js';
import { registerKernels } from '../kernels/register.js';
import { createRandom, type Random } from '../random.js';
import { backward, checkTrainable, forward } from './backprop.js';
import { createSplitter, type Batch, type Part } from './batches.js';
import type { Network, Weights } from './graph.js';
import { adamRates, Optimiser } from './optimiser.js';
import { learningRateAt, scheduleSchema, type Schedule } from './schedule.js';
import { Statistics } from './statistics.js';

export type { Batch };

export interface FitOptions {
  schedule: Schedule;
  steps: number;
  /**
   * Endless, with the classes mixed and every sample of one shape. After the last step, batch norm's statistics are
   * measured on a few more.
   */
  nextBatch(): Batch | Promise<Batch>;
  /** Steps count from 0. On WebGPU a report may come a few steps late. Throw to stop. */
  onStep?(step: number, loss: number): void;
  /** For dropout. */
  random?: Random;
  /** Floats that one forward pass may keep. A batch that needs more is split, and each part normalised alone. */
  memory?: number;
}

const DEFAULT_MEMORY = 2 ** 27;
/** Batch norm's statistics are measured on this many samples, or on `MAX_STATISTICS_BATCHES`. */
const STATISTICS_SAMPLES = 1024;
const MAX_STATISTICS_BATCHES = 64;
const LONGEST_TASK_MS = 50;

/** Lets the worker answer messages during long work. */
function createPause(): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last < LONGEST_TASK_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    last = performance.now();
  };
}

function crossEntropy(logit: number, target: number): number {
  return Math.max(logit, 0) - logit * target + Math.log1p(Math.exp(-Math.abs(logit)));
}

function divergence(when: string): LiveprintError {
  return new LiveprintError(
    'training-failed',
    `The network's numbers overflowed ${when}. Lower the recipe's learning rate.`,
  );
}

class Fit {
  readonly optimiser: Optimiser;
  private readonly network: Network;
  private readonly options: FitOptions;
  private readonly schedule: v.InferOutput<typeof scheduleSchema>;
  private readonly random: Random;
  private readonly pause = createPause();
  private readonly routines = new Routines();
  private split?: (batch: Batch) => Part[];

  constructor(network: Network, options: FitOptions) {
    this.network = network;
    this.options = options;
    this.schedule = v.parse(scheduleSchema, options.schedule);
    this.random = options.random ?? createRandom(0);
    this.optimiser = new Optimiser(network, this.routines);
  }

  async run(): Promise<Weights> {
    const { steps } = this.options;
    try {
      for (let step = 0; step < steps; step++) {
        await this.step(step);
        if (steps - step <= steps * this.schedule.averageLast) await this.optimiser.addToAverage();
      }
    } finally {
      await this.routines.finish();
    }
    this.optimiser.useAverage();
    const weights = { ...(await this.optimiser.read()), ...(await this.measureStatistics()) };
    if (!Object.values(weights).every(({ data }) => data.every(Number.isFinite)))
      throw divergence('in the last step');
    return weights;
  }

  private async nextParts(): Promise<Part[]> {
    const batch = await this.options.nextBatch();
    this.split ??= createSplitter(this.network, batch.shape.slice(1), this.options.memory ?? DEFAULT_MEMORY);
    return this.split(batch);
  }

  private async step(step: number): Promise<void> {
    const { steps, onStep } = this.options;
    const { labelSmoothing, weightDecay } = this.schedule;
    const parts = await this.nextParts();
    const count = parts.reduce((sum, part) => sum + part.labels.length, 0);
    const rates = adamRates(step, learningRateAt(this.schedule, step, steps), weightDecay);
    let loss = 0;
    for (const part of parts) {
      const targets = part.labels.map((label) => label * (1 - labelSmoothing) + labelSmoothing / 2);
      const inputs = [
        part.input,
        { shape: [targets.length, 1, 1, 1], data: targets },
        ...rates,
        ...part.drawMasks(this.random),
      ];
      await this.routines.run(`learn from ${count}`, inputs, this.learn(part, count), ([logits]) => {
        loss += logits.reduce((sum, logit, i) => sum + crossEntropy(logit, targets[i]) / count, 0);
        if (!Number.isFinite(loss)) throw divergence(`at step ${step + 1} of ${steps}`);
        if (part === parts.at(-1)) onStep?.(step, loss);
      });
      await this.pause();
    }
    if (parts.length > 1) await this.optimiser.updateFromParts(rates);
  }

  /** Gives the logits of a part of `count` samples. A part that is the whole batch also updates the weights. */
  private learn({ steps }: Part, count: number): Work {
    const { optimiser } = this;
    return ([input, targets, decaying, steady, ...masks], assign) => {
      const tape = forward(steps, input as tf.Tensor4D, optimiser.weights, masks);
      const output = tape.values[tape.values.length - 1];
      const logits = tf.reshape(output, [-1]);
      const errors = tf.sub(tf.sigmoid(output), targets);
      const gradients = backward(steps, tape, optimiser.weights, tf.mul(errors, 1 / count));
      if (logits.size === count) optimiser.update(gradients, [decaying, steady], assign);
      else optimiser.gather(gradients, assign);
      return [logits];
    };
  }

  private async measureStatistics(): Promise<Weights> {
    if (!this.network.graph.nodes.some((node) => node.op === 'batchNorm')) return {};
    const statistics = new Statistics();
    const batches = Math.min(this.options.steps, MAX_STATISTICS_BATCHES);
    try {
      for (let batch = 0; batch < batches && statistics.samples < STATISTICS_SAMPLES; batch++) {
        for (const part of await this.nextParts()) {
          await statistics.measure(part, this.optimiser.weights, this.routines);
          await this.pause();
        }
      }
    } finally {
      await this.routines.finish();
    }
    return statistics.toWeights();
  }
}

/** Trains a copy of the network on the current backend, by AdamW on binary cross-entropy. */
export async function fitNetwork(network: Network, options: FitOptions): Promise<Network> {
  checkTrainable(network.graph);
  const backend = tf.getBackend() as BackendName;
  await registerKernels(backend);
  const kernels = await (backend === 'webgpu'
    ? import('../kernels/webgpu/training.js')
    : import('../kernels/wasm/training.js'));
  kernels.registerTrainingKernels();
  const fit = new Fit(network, options);
  try {
    return { graph: network.graph, weights: await fit.run() };
  } finally {
    fit.optimiser.dispose();
  }
}
