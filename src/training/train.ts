import { SIMULATED_MARK, type Dataset } from '../datasets/types.js';
import { checkOperatingPoint, type OperatingPoint } from '../decision/operating-point.js';
import { LiveprintError } from '../errors.js';
import { describeCounts, percent } from '../evaluation/summary.js';
import type { Label } from '../image.js';
import type { ModelCard } from '../model/card.js';
import { encodeModel } from '../model/file.js';
import type { Recipe } from '../model/recipe.js';
import { writeCard } from './card.js';
import type { Crew } from './crew.js';
import type { TrainedExpert } from './experts.js';
import { guardCost, trainGuard } from './guard.js';
import { takeIn } from './intake.js';
import { planCost, trainOrchestra, type Plan } from './orchestra.js';
import { Meter, type OnProgress } from './progress.js';
import { heldOutBy, holdOut } from './split.js';
import { findProblem, takeCensus } from './survey.js';
import { planTrials, runTrial } from './unseen-materials.js';

export interface Training {
  dataset: Dataset;
  recipe: Recipe;
  imported: TrainedExpert[];
  seed: number;
  dpi?: number;
  simulated?: boolean;
  operatingPoint?: OperatingPoint;
  onProgress: OnProgress;
  signal?: AbortSignal;
}

export interface TrainedModel {
  /** The model file's bytes. */
  model: Uint8Array<ArrayBuffer>;
  card: ModelCard;
}

/** Only one-class experts under Sugeno-Weber and a fixed threshold can do without spoofs. */
export function classesNeeded({ experts, threshold, fusion }: Recipe): Label[] {
  const liveOnly =
    experts.length > 0 &&
    experts.every(({ kind }) => kind === 'one-class') &&
    threshold !== 'search' &&
    fusion.rule === 'sugeno-weber';
  return liveOnly ? ['live'] : ['live', 'spoof'];
}

/** A network that is wrong more often than not was imported with its classes crossed, and would pass spoofs. */
function checkNotCrossed({ experts }: ModelCard, imported: TrainedExpert[]): void {
  const crossed = experts.find(
    ({ name, ace }) => Number(ace) > 0.5 && imported.some(({ expert }) => expert.name === name),
  );
  if (!crossed) return;
  throw new LiveprintError(
    'training-failed',
    `The imported network ${crossed.name} is wrong on ${percent(crossed.ace, 0)} of the held-out prints. Check which output means live, and the input's range.`,
  );
}

/** From labelled files to a model file. */
export async function trainModel(crew: Crew, asked: Training): Promise<TrainedModel> {
  // An operating point is a promise about the very experts that are saved, so they must not see the held-out fingers.
  const training = asked.operatingPoint ? { ...asked, recipe: { ...asked.recipe, refit: 0 } } : asked;
  const { dataset, recipe, seed, operatingPoint, onProgress, signal } = training;
  const { prints, usable, notices } = await takeIn(dataset, crew, recipe.crops, onProgress, signal);
  const used = usable.map((i) => prints[i]);
  for (const notice of [
    ...notices,
    `Found ${describeCounts(takeCensus(used))}.`,
    `${dataset.grouping.description} ${dataset.grouping.example ?? ''}`.trim(),
  ]) {
    onProgress({ stage: 'reading', fraction: 1, notice });
  }
  const needed = operatingPoint?.maxApcer ? (['live', 'spoof'] as Label[]) : classesNeeded(recipe);
  const problem = findProblem(used, needed);
  if (problem) throw new LiveprintError('bad-dataset', problem);

  const splits = holdOut(prints, usable, recipe.folds, seed, recipe.refit > 0);
  const heldOut = heldOutBy(splits);
  const plan: Plan = { ...training, all: usable, splits, isMain: true };
  if (operatingPoint) {
    const { live, spoof } = takeCensus(heldOut.map((i) => prints[i]));
    checkOperatingPoint(operatingPoint, { live: live.prints, spoof: spoof.prints }, recipe.folds);
  }
  const trials = planTrials(prints, plan);

  const guarding = guardCost(recipe, usable.length);
  const meter = new Meter(
    [plan, ...trials.map((trial) => trial.plan)].reduce((total, each) => total + planCost(each), guarding),
    onProgress,
  );

  const [orchestra, { guard, refused }, ...unseen] = await Promise.all([
    trainOrchestra(crew, prints, meter, plan),
    trainGuard(crew, prints, usable, training, meter.job(guarding)),
    ...trials.map((trial) => runTrial(crew, prints, meter, trial)),
  ]);

  const refusedPrints = new Set(usable.filter((_, i) => refused[i]));
  const card = writeCard({
    ...training,
    simulated: training.simulated ?? dataset.ignored.some((path) => path.endsWith(SIMULATED_MARK)),
    prints: used,
    grouping: dataset.grouping,
    orchestra,
    heldOut: heldOut.map((index, i) => ({
      print: prints[index],
      scores: orchestra.scores[i],
      refused: refusedPrints.has(index),
    })),
    unseen: new Map(unseen),
  });
  checkNotCrossed(card, training.imported);
  const experts = orchestra.experts.map(({ expert }) => expert);
  const model = encodeModel({ crops: recipe.crops, experts, decision: orchestra.decision, guard, card });
  onProgress({ stage: 'done', fraction: 1 });
  return { model, card };
}
