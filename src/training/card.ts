import { packHashes } from '../datasets/hashes.js';
import type { Grouping, Print } from '../datasets/types.js';
import { groupBy } from '../datasets/words.js';
import { decide, scaleScores, vote, type CropScores } from '../decision/decide.js';
import type { OperatingPoint } from '../decision/operating-point.js';
import { errorRates, pointRates, type ErrorRates, type Outcome } from '../evaluation/metrics.js';
import type { Estimate, ModelCard } from '../model/card.js';
import type { Recipe } from '../model/recipe.js';
import type { Orchestra } from './orchestra.js';
import { takeCensus } from './survey.js';

export interface TrainingRecord {
  recipe: Recipe;
  seed: number;
  simulated: boolean;
  dpi?: number;
  operatingPoint?: OperatingPoint;
  prints: Print[];
  grouping: Grouping;
  orchestra: Orchestra;
  /** The held-out prints, with whether the guard would refuse each. */
  heldOut: { print: Print; scores: CropScores; refused: boolean }[];
  /** The spoofs of each material, as scored by a model trained without it. */
  unseen: Map<string, Outcome[]>;
}

const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function estimate(rates: ErrorRates, figure: keyof ErrorRates['intervals']): Estimate {
  const [low, high] = rates.intervals[figure];
  return { value: orNull(rates[figure]), interval: [orNull(low), orNull(high)] };
}

function notesOn({ simulated, grouping, unseen, prints, recipe }: TrainingRecord): string[] {
  const { spoof, materials } = takeCensus(prints);
  const notes: [boolean, string][] = [
    [
      simulated,
      'Trained on simulated prints. It is no protection, and its figures say nothing about real prints.',
    ],
    [
      !grouping.found,
      'No grouping into fingers was found, so one finger may be on both sides of the split: the figures are optimistic.',
    ],
    [spoof.prints === 0, 'Trained without spoofs, so the share of spoofs that would pass is unknown.'],
    [
      spoof.prints > 0 && unseen.size === 0,
      materials.length < 2
        ? 'The error rate on a material absent from training is unknown: measuring it takes two or more named materials.'
        : 'The error rate on a material absent from training was not measured.',
    ],
    [
      unseen.size > 0 && recipe.unseenMaterials < unseen.size,
      'Each unseen-material figure is from a model trained for a part of the schedule.',
    ],
    [
      recipe.refit > 0,
      'The figures are of experts that were trained without each fold of fingers in turn. The saved ones learnt from all.',
    ],
    [
      true,
      'The held-out fingers also set the threshold. Confirm the figures on new fingers, with liveprint evaluate.',
    ],
  ];
  return notes.filter(([holds]) => holds).map(([, note]) => note);
}

export function writeCard(record: TrainingRecord): ModelCard {
  const { recipe, prints, heldOut, orchestra } = record;
  const { decision } = orchestra;
  const outcomes = (scoreOf: (scores: CropScores) => number): Outcome[] =>
    heldOut.map(({ print, scores, refused }) => ({ ...print, score: refused ? null : scoreOf(scores) }));
  const rates = errorRates(outcomes((scores) => decide(decision, scores).score));
  const byCompression = groupBy(prints, ({ scan }) => scan.compression ?? 'lossless');
  const stated = prints.map(({ scan }) => record.dpi ?? scan.dpi).filter((dpi) => dpi !== undefined);

  return {
    recipe: recipe.name,
    settings: recipe,
    seed: record.seed,
    simulated: record.simulated,
    data: {
      ...takeCensus(prints),
      grouping: record.grouping.description,
      compression: Object.fromEntries([...byCompression].map(([codec, members]) => [codec, members.length])),
      dpi: [...new Set(stated)].sort((a, b) => a - b),
    },
    experts: orchestra.experts.map(({ expert: { name, kind }, parameters }, i) => {
      const alone = outcomes((scores) => vote(decision.voting, scaleScores(decision.bounds, scores)[i]));
      return { name, kind, parameters, ace: orNull(pointRates(alone).ace) };
    }),
    decision: {
      fusion: decision.fusion.rule,
      ...('p' in decision.fusion && { p: decision.fusion.p }),
      voting: decision.voting,
      threshold: decision.threshold,
      veto: !!decision.veto,
    },
    heldOut: {
      ...rates.counts,
      ace: estimate(rates, 'ace'),
      apcer: estimate(rates, 'apcer'),
      bpcer: estimate(rates, 'bpcer'),
      eer: estimate(rates, 'eer'),
      inconclusive: estimate(rates, 'inconclusive'),
    },
    unseenMaterials: [...record.unseen].map(([material, spoofs]) => ({
      material,
      apcer: estimate(errorRates(spoofs), 'apcer'),
    })),
    operatingPoint: record.operatingPoint,
    notes: notesOn(record),
    trainingPrints: packHashes(prints),
  };
}
