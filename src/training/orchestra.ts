/** Trains a recipe's experts side by side, and fits the decision on the fingers that they did not see. */
import type { Print } from '../datasets/types.js';
import type { CropScores, Decision } from '../decision/decide.js';
import { fitDecision } from '../decision/decision-fit.js';
import type { OperatingPoint } from '../decision/operating-point.js';
import type { Expert } from '../model/model.js';
import { quantise } from '../model/quantise.js';
import type { Recipe } from '../model/recipe.js';
import { sum } from '../statistics.js';
import { expertCost, shorten } from './cost.js';
import type { Crew } from './crew.js';
import type { TrainedExpert } from './experts.js';
import type { Meter } from './progress.js';
import { heldOutBy, type Split } from './split.js';

export interface Plan {
  recipe: Recipe;
  /** The prints, as indices. */
  all: number[];
  /** One, unless the recipe refits. */
  splits: Split[];
  /** Experts that need no training. */
  imported: TrainedExpert[];
  seed: number;
  operatingPoint?: OperatingPoint;
  /** Whether its losses are worth showing. */
  isMain: boolean;
}

export interface Orchestra {
  experts: TrainedExpert[];
  decision: Decision;
  /** Of the held-out prints, in their order. */
  scores: CropScores[];
}

/** One training of each expert. */
interface Round {
  recipe: Recipe;
  training: number[];
}

/** The first round's experts are kept. The last rounds are the splits'. */
function roundsOf({ recipe, all, splits }: Plan): Round[] {
  if (!recipe.refit) return [{ recipe, training: splits[0].training }];
  const shorter = shorten(recipe, recipe.refit);
  return [{ recipe, training: all }, ...splits.map(({ training }) => ({ recipe: shorter, training }))];
}

export function planCost(plan: Plan): number {
  return sum(
    roundsOf(plan).flatMap(({ recipe, training }) =>
      recipe.experts.map((expert) => expertCost(expert, recipe.crops, training.length)),
    ),
  );
}

/** Dense layers over descriptors keep their precision: standardising has made their weights very unequal. */
function quantiseExpert(expert: Expert): Expert {
  if (expert.kind !== 'cnn') return expert;
  const weights = Object.entries(expert.network.weights).map(([name, weight]) => [
    name,
    weight.shape.length === 4 ? quantise(weight) : weight,
  ]);
  return { ...expert, network: { ...expert.network, weights: Object.fromEntries(weights) } };
}

/** The recipe's experts as they would be stored, then the imported ones. */
async function trainExperts(
  crew: Crew,
  meter: Meter,
  { imported, seed }: Plan,
  { recipe, training }: Round,
  showsLosses: boolean,
): Promise<TrainedExpert[]> {
  const tasks = recipe.experts.map((expert) => ({
    expert,
    cost: expertCost(expert, recipe.crops, training.length),
  }));
  // The longest first, so that the workers finish together.
  const started = new Map(
    tasks
      .toSorted((a, b) => b.cost - a.cost)
      .map(({ expert, cost }) => {
        const report = meter.job(cost, showsLosses ? expert.name : undefined);
        return [expert, crew.run((jobs) => jobs.trainExpert(expert, training, seed, report))];
      }),
  );
  const trained = await Promise.all(
    recipe.experts.map((expert) => started.get(expert) as Promise<TrainedExpert>),
  );
  const stored = recipe.quantise
    ? trained.map((one) => ({ ...one, expert: quantiseExpert(one.expert) }))
    : trained;
  return [...stored, ...imported];
}

export function scorePrints(crew: Crew, experts: TrainedExpert[], indices: number[]): Promise<CropScores[]> {
  return crew.share(indices, (jobs, part) =>
    jobs.score(
      experts.map(({ expert }) => expert),
      part,
    ),
  );
}

export async function trainOrchestra(
  crew: Crew,
  prints: Print[],
  meter: Meter,
  plan: Plan,
): Promise<Orchestra> {
  const { recipe, splits } = plan;
  const trainings = roundsOf(plan).map((round, i) =>
    trainExperts(crew, meter, plan, round, plan.isMain && i === 0),
  );
  const [experts, ...scored] = await Promise.all([
    trainings[0],
    ...trainings
      .slice(-splits.length)
      .map(async (training, i) => scorePrints(crew, await training, splits[i].heldOut)),
  ]);
  const scores = scored.flat();
  const heldOut = heldOutBy(splits).map((index, i) => ({ ...prints[index], scores: scores[i] }));
  return { experts, decision: fitDecision(recipe, heldOut, plan.operatingPoint), scores };
}
