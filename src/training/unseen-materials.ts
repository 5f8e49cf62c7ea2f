/** Measures each spoof material with a model that was trained without it. */
import type { Print } from '../datasets/types.js';
import { decide } from '../decision/decide.js';
import type { Outcome } from '../evaluation/metrics.js';
import { shorten } from './cost.js';
import type { Crew } from './crew.js';
import { scorePrints, trainOrchestra, type Plan } from './orchestra.js';
import type { Meter } from './progress.js';
import { takeCensus } from './survey.js';

export interface MaterialTrial {
  material: string;
  plan: Plan;
  /** The material's spoofs. */
  spoofs: number[];
}

/** None for a material whose absence would leave either side of the split without spoofs. */
export function planTrials(prints: Print[], main: Plan): MaterialTrial[] {
  const {
    all,
    splits: [split],
  } = main;
  const { materials } = takeCensus(all.map((i) => prints[i]));
  const share = Math.min(1, main.recipe.unseenMaterials / materials.length);
  // An imported network may have seen any material.
  if (materials.length < 2 || share === 0 || main.imported.length > 0) return [];
  const recipe = { ...shorten(main.recipe, share), refit: 0 };
  return materials.flatMap((material) => {
    const [training, heldOut] = [split.training, split.heldOut].map((side) =>
      side.filter((i) => prints[i].material !== material),
    );
    if (![training, heldOut].every((side) => side.some((i) => prints[i].label === 'spoof'))) return [];
    const plan = {
      ...main,
      recipe,
      splits: [{ training, heldOut }],
      operatingPoint: undefined,
      isMain: false,
    };
    return [{ material, plan, spoofs: all.filter((i) => prints[i].material === material) }];
  });
}

export async function runTrial(
  crew: Crew,
  prints: Print[],
  meter: Meter,
  { material, plan, spoofs }: MaterialTrial,
): Promise<[string, Outcome[]]> {
  const { experts, decision } = await trainOrchestra(crew, prints, meter, plan);
  const scores = await scorePrints(crew, experts, spoofs);
  return [
    material,
    spoofs.map((index, i) => ({ ...prints[index], score: decide(decision, scores[i]).score })),
  ];
}
