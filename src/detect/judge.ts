import { centreOn, decide, vote, type Ruling } from '../decision/decide.js';
import type { Scorer } from '../experts/scorer.js';
import type { Scan } from '../image.js';
import type { Model } from '../model/model.js';
import { looksLikePrint } from '../print/is-print.js';
import { measureTraits } from '../print/traits.js';
import { forceView, viewPrint, type View } from '../print/view.js';
import type { Measurement } from './measurement.js';
import { noPrint, noRoom, unfamiliar } from './refusals.js';
import type { DetectionResult, Judged } from './result.js';

/** The path of a print, from its mask and crops to the verdict. */
export async function judge(model: Model, scorer: Scorer, scan: Scan, view: View): Promise<DetectionResult> {
  if (view.boxes.length === 0) return noRoom(view, model.crops);

  // The CPU looks the print over while the GPU scores it, but yields first: Chromium submits in a microtask.
  const [{ scores, texture }, { isPrint, traits }] = await Promise.all([
    scorer.score(view),
    Promise.resolve().then(() => ({ isPrint: looksLikePrint(scan, view.mask), traits: measureTraits(view) })),
  ]);

  if (!isPrint) return noPrint();
  return unfamiliar(model, scan, { texture, traits }) ?? report(model, view, decide(model.decision, scores));
}

export async function measure(model: Model, scorer: Scorer, scan: Scan): Promise<Measurement> {
  let scoring: ReturnType<Scorer['score']> | undefined;
  const once: Scorer = { ...scorer, score: (view) => (scoring ??= scorer.score(view)) };
  const result = await judge(model, once, scan, viewPrint(scan, model.crops));
  if (result.verdict !== 'inconclusive') return { score: result.score };
  const { scores } = await once.score(forceView(scan, model.crops));
  return { score: decide(model.decision, scores).score, refusal: result.reason };
}

function report({ experts, decision }: Model, { boxes }: View, { score, scaled, fused }: Ruling): Judged {
  const byName = (scoreOf: (crops: number[]) => number): Record<string, number> =>
    Object.fromEntries(experts.map(({ name }, i) => [name, scoreOf(scaled[i])]));
  const verdictOf = (value: number): Judged['verdict'] => (value > 0.5 ? 'live' : 'spoof');
  return {
    verdict: verdictOf(score),
    score,
    expertScores: byName((crops) => vote(decision.voting, crops)),
    crops: boxes.map((box, crop) => ({
      box,
      experts: byName((crops) => crops[crop]),
      fused: fused[crop],
      vote: verdictOf(centreOn(decision.threshold, fused[crop])),
    })),
  };
}
