/** Does the work of a comparison with the trainer's own steps, and keeps each result as soon as it exists. */
import { findShortcut } from '../datasets/shortcuts.js';
import type { Print } from '../datasets/types.js';
import { findMismatch } from '../decision/guard.js';
import type { Reason } from '../detect/result.js';
import type { CropSettings } from '../print/crops.js';
import { forceView } from '../print/view.js';
import type { GridPoint } from '../svm/grid.js';
import { appearanceOf } from '../training/appearances.js';
import type { Crew } from '../training/crew.js';
import type { ExpertProgress, TrainedExpert } from '../training/experts.js';
import { trainGuard } from '../training/guard.js';
import { shared } from '../training/intake.js';
import type { Jobs } from '../training/jobs.js';
import { holdOut } from '../training/split.js';
import { screeningKey, type Task } from './plan.js';
import { keyOf, once, type Store } from './store.js';
import type { Entry } from './survey.js';

interface Trained extends TrainedExpert {
  seconds: number;
}

/** An expert's raw scores, as `[print][crop]`. */
export interface Scores {
  /** The places of the held-out prints among the trial's training prints. */
  heldOutPlaces: number[];
  heldOut: number[][];
  test: number[][];
  trainingSeconds: number;
  map?: GridPoint[];
}

export interface Screening {
  /** The reason for each test print that `detect` would refuse. */
  refusals: Reason[];
  /** Why `train` would refuse the training prints. */
  shortcut?: string;
}

type Report = (progress: ExpertProgress) => void;

/** One test print in twenty is timed, up to twenty: with five crops each, the first paper's hundred. */
export function timedPrints({ trial }: Task): number {
  return Math.min(20, Math.ceil(trial.test.prints.length / 20));
}

export async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

export class Lab {
  private prints: Print[] = [];
  private places = new Map<Entry, number>();

  constructor(
    private readonly crew: Crew,
    private readonly store: Store,
  ) {}

  /** Replaces the workers' prints. Call it while no job is running. */
  async hold(entries: Entry[], crops: CropSettings): Promise<void> {
    this.prints = [];
    for (const entry of entries) {
      const print = await entry.load();
      this.prints.push({ ...print, scan: { ...print.scan, data: shared(print.scan.data) } });
    }
    this.places = new Map(entries.map((entry, i) => [entry, i]));
    await this.crew.hold(
      this.prints.map(({ scan, label, finger }) => ({ image: scan, label, finger })),
      crops,
    );
  }

  /** Workers remember the descriptors of the prints that they hold, so those are not sent again. */
  async prepare({ trial, recipe }: Task): Promise<void> {
    const needed = [...trial.training, ...trial.test.prints];
    if (!needed.every((entry) => this.places.has(entry))) await this.hold(needed, recipe.crops);
  }

  private indicesOf(entries: Entry[]): number[] {
    return entries.map((entry) => this.places.get(entry) as number);
  }

  private train(
    jobs: Jobs,
    { expert, seed, keys }: Task,
    indices: number[],
    report: Report,
  ): Promise<Trained> {
    return once(this.store, keys.expert, async () => {
      const [trained, seconds] = await timed(() => jobs.trainExpert(expert, indices, seed, report));
      return { ...trained, seconds };
    });
  }

  score(task: Task, training: Report, scoring: Report): Promise<Scores> {
    const { trial, recipe, seed, keys } = task;
    return once(this.store, keys.scores, () =>
      this.crew.run(async (jobs) => {
        const [split] = holdOut(trial.training, [...trial.training.keys()], recipe.folds, seed);
        const at = (places: number[]): number[] =>
          this.indicesOf(places.map((place) => trial.training[place]));
        const { expert, seconds, map } = await this.train(jobs, task, at(split.training), training);
        training({ fraction: 1 });
        const all = await jobs.score([expert], [...at(split.heldOut), ...this.indicesOf(trial.test.prints)]);
        scoring({ fraction: 1 });
        const test = all.map(([crops]) => crops);
        const heldOut = test.splice(0, split.heldOut.length);
        return { heldOutPlaces: split.heldOut, heldOut, test, trainingSeconds: seconds, map };
      }),
    );
  }

  /** What the checks that the papers lack would have said. */
  screen(task: Task, report: Report): Promise<Screening> {
    const { trial, recipe } = task;
    return once(this.store, screeningKey(task), async () => {
      const [training, test] = [trial.training, trial.test.prints].map((entries) => this.indicesOf(entries));
      const key = keyOf('guard', trial.trainingKey, recipe.crops, recipe.guard, recipe.folds);
      const { guard } = await once(this.store, key, () =>
        trainGuard(this.crew, this.prints, training, { recipe, seed: 1 }, report),
      );
      const unusable = await this.crew.run((jobs) => jobs.screen(test));
      const refusals = test.flatMap((index, i): Reason | [] => {
        const appearance = appearanceOf(forceView(this.prints[index].scan, recipe.crops));
        return unusable[i] ?? (findMismatch(guard, appearance) ? 'unfamiliar-sensor' : []);
      });
      return { refusals, shortcut: findShortcut(training.map((index) => this.prints[index])) };
    });
  }

  /** Seconds a print, on prints that no worker has described. Call it while no job is running. */
  time(task: Task): Promise<number> {
    const { trial, recipe, keys } = task;
    return once(this.store, keys.timing, async () => {
      const { expert } = (await this.store.read<Trained>(keys.expert)) as Trained;
      const sample = trial.test.prints.slice(0, timedPrints(task) + 1);
      await this.hold(sample, recipe.crops);
      return this.crew.run(async (jobs) => {
        const seconds = async (indices: number[]): Promise<number> =>
          (await timed(() => jobs.score([expert], indices)))[1];
        // The first call compiles the kernels, and the second shows what loading the expert costs.
        await seconds([0]);
        const loading = await seconds([]);
        const rest = [...sample.keys()].slice(1);
        return Math.max(0, (await seconds(rest)) - loading) / rest.length;
      });
    });
  }
}
