/** Fits the bounds, the fusion, the threshold and the veto on the scores of held-out fingers. */
import type { Label } from '../image.js';
import { clamp, deviation, mean, quantile, sigmoid } from '../statistics.js';
import {
  fuseScores,
  scaleScores,
  vote,
  worstPart,
  type CropScores,
  type Decision,
  type ScoreFusion,
  type Veto,
  type Voting,
} from './decide.js';
import { fitBaseline } from './fusion-baselines-fit.js';
import type { BaselineRule } from './fusion-baselines.js';
import { meetOperatingPoint, type OperatingPoint } from './operating-point.js';

export interface HeldOutPrint {
  label: Label;
  finger: string;
  scores: CropScores;
}

export interface DecisionSettings {
  fusion: { rule: 'sugeno-weber'; p: number | 'search' } | { rule: BaselineRule };
  voting: Voting;
  threshold: number | 'search';
  minThreshold: number;
  caution?: { share: number; threshold: number };
  experts: { name: string }[];
  veto?: { experts: string[]; share: number; threshold: number };
}

/** From the paper's value, which is all but the product, down to Łukasiewicz's t-norm. The first best wins. */
const P_CHOICES = [100_000, 100, 10, 3, 1, 0];
const EDGE = 1e-4;
/** Bounds closer than this would turn an expert's noise into confident scores. */
const LEAST_SPAN = 0.05;
const THRESHOLD_STEPS = 200;
/** The share of held-out live prints that a veto may cost. */
const VETO_BUDGET = 0.05;

type ByLabel = Record<Label, number[]>;

function logit(score: number): number {
  const inside = clamp(score, EDGE, 1 - EDGE);
  return Math.log(inside / (1 - inside));
}

function fitBounds(prints: HeldOutPrint[]): Decision['bounds'] {
  return prints[0].scores.map((_, expert) => {
    const scores = prints.flatMap((print) => print.scores[expert]);
    const [low, high] = [quantile(scores, 0), quantile(scores, 1)];
    // Without spoofs the lowest score is a live print's, and must not become 0.
    const isUsable = high - low >= LEAST_SPAN && prints.some(({ label }) => label === 'spoof');
    return isUsable ? [low, high] : [0, 1];
  });
}

/**
 * The threshold of least ACE once each print's logit is blurred. A few held-out fingers leave a wide gap with
 * no error in it, and the blur finds the gap's safest point.
 */
function searchThreshold(votes: ByLabel): { threshold: number; error: number } {
  const [live, spoof] = [votes.live.map(logit), votes.spoof.map(logit)];
  const blur = Math.max(0.05, (deviation(live) + deviation(spoof)) / 4);
  const [low, high] = [mean(spoof), mean(live)];
  let best = { threshold: 0.5, error: Infinity };
  for (let step = 1; step < THRESHOLD_STEPS; step++) {
    const cut = low + ((high - low) * step) / THRESHOLD_STEPS;
    const error =
      (mean(live.map((x) => sigmoid((cut - x) / blur))) + mean(spoof.map((x) => sigmoid((x - cut) / blur)))) /
      2;
    if (error < best.error) best = { threshold: sigmoid(cut), error };
  }
  return best;
}

function fitFusion(
  settings: DecisionSettings,
  prints: HeldOutPrint[],
  votesOf: (fusion: ScoreFusion) => ByLabel,
): ScoreFusion {
  const { fusion } = settings;
  if (fusion.rule !== 'sugeno-weber') {
    const fingers = (label: Label): string[] => [
      ...new Set(prints.filter((print) => print.label === label).map(({ finger }) => finger)),
    ];
    const order = { live: fingers('live'), spoof: fingers('spoof') };
    const samples = prints.flatMap(({ label, finger, scores }) =>
      scores[0].map((_, crop) => ({
        scores: scores.map((expert) => expert[crop]),
        live: label === 'live',
        fold: order[label].indexOf(finger) % 3,
      })),
    );
    return fitBaseline(fusion.rule, samples);
  }
  if (fusion.p !== 'search') return { rule: fusion.rule, p: fusion.p };
  const errors = P_CHOICES.map((p) => searchThreshold(votesOf({ rule: 'sugeno-weber', p })).error);
  return { rule: fusion.rule, p: P_CHOICES[errors.indexOf(Math.min(...errors))] };
}

/** `threshold`, lowered if it would reject more than `share` of the live prints' values. */
function afford(threshold: number, live: number[], share: number): number {
  return clamp(quantile(live, share) - EDGE, EDGE, threshold);
}

/** Spoofs of a new kind score between the known ones and live prints, so the gap is better left to the spoofs. */
function chooseThreshold({ threshold, minThreshold, caution }: DecisionSettings, votes: ByLabel): number {
  if (threshold !== 'search') return threshold;
  const cautious = caution ? afford(caution.threshold, votes.live, caution.share) : 0;
  return Math.max(minThreshold, cautious, searchThreshold(votes).threshold);
}

/** The recipe's threshold, lowered if it would veto more than `share` of the held-out live prints. */
function fitVeto({ veto, experts }: DecisionSettings, live: CropScores[], share: number): Veto | undefined {
  if (!veto) return undefined;
  const part = {
    experts: veto.experts.map((name) => experts.findIndex((expert) => expert.name === name)),
    crops: Math.max(1, Math.round(veto.share * live[0][0].length)),
  };
  const worst = live.map((scores) => worstPart(part, scores));
  return { ...part, threshold: afford(veto.threshold, worst, share) };
}

export function fitDecision(
  settings: DecisionSettings,
  heldOut: HeldOutPrint[],
  point?: OperatingPoint,
): Decision {
  const { voting } = settings;
  const bounds = fitBounds(heldOut);
  const prints = heldOut.map((print) => ({ ...print, scores: scaleScores(bounds, print.scores) }));
  const scoresOf = (label: Label): CropScores[] =>
    prints.filter((print) => print.label === label).map(({ scores }) => scores);
  const votesOf = (fusion: ScoreFusion): ByLabel => {
    const votes = (label: Label): number[] =>
      scoresOf(label).map((scores) => vote(voting, fuseScores(fusion, scores)));
    return { live: votes('live'), spoof: votes('spoof') };
  };

  const fusion = fitFusion(settings, prints, votesOf);
  const votes = votesOf(fusion);
  const balanced = chooseThreshold(settings, votes);
  const threshold = point ? meetOperatingPoint(point, votes, balanced) : balanced;
  // A limit on BPCER has been spent on the threshold, and leaves nothing for the veto.
  const veto = fitVeto(settings, scoresOf('live'), point?.maxBpcer ? 0 : VETO_BUDGET);
  return { bounds, fusion, voting, threshold, veto };
}
