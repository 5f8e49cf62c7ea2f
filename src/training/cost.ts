/** How long the parts of a training take. Only the ratios matter: they weight the progress and order the jobs. */
import { featuresLength } from '../descriptors/names.js';
import type { ExpertRecipe, ExpertRecipeOf, Recipe } from '../model/recipe.js';
import { buildNetwork } from '../networks/build.js';
import { measureCost } from '../networks/check.js';
import type { InputShape } from '../networks/shapes.js';
import type { CropSettings } from '../print/crops.js';
import { createRandom } from '../random.js';

type NetworkRecipe = ExpertRecipeOf<'cnn' | 'fnn'>;

/** Rough seconds on one core. */
const SECONDS = { multiplyAdd: 1.5e-10, activation: 6e-9, describedPixel: 6e-8, step: 1e-3, wholePrint: 0.1 };

export function stepsOf({ epochs, patches, batch, minSteps }: NetworkRecipe, prints: number): number {
  return Math.max(minSteps, Math.ceil((epochs * prints * patches.perPrint) / batch));
}

export function inputOf(recipe: NetworkRecipe, crops: CropSettings): InputShape {
  const { size = crops.size } = recipe.patches;
  return recipe.kind === 'cnn' ? [size, size, 1] : [featuresLength(recipe.descriptors)];
}

export function describingCost(patches: number, size: number): number {
  return patches * size ** 2 * SECONDS.describedPixel;
}

/** Builds the expert's network to count its work, and so refuses a bad architecture before any training. */
export function expertCost(recipe: ExpertRecipe, crops: CropSettings, prints: number): number {
  if (recipe.kind === 'print-svm') return prints * SECONDS.wholePrint;
  const { perPrint, size = crops.size } = recipe.patches;
  const describing = recipe.kind === 'cnn' ? 0 : describingCost(prints * perPrint, size);
  if (!('architecture' in recipe)) return 2 * describing;
  const input = inputOf(recipe, crops);
  const { multiplyAdds, allValues } = measureCost(
    buildNetwork(recipe.architecture, input, createRandom(1)),
    input,
  );
  const perPatch = multiplyAdds * SECONDS.multiplyAdd + allValues * SECONDS.activation;
  return describing + stepsOf(recipe, prints) * (SECONDS.step + recipe.batch * perPatch);
}

/** The same recipe with a share of its networks' steps. */
export function shorten(recipe: Recipe, share: number): Recipe {
  const experts = recipe.experts.map((expert) =>
    'epochs' in expert
      ? { ...expert, epochs: expert.epochs * share, minSteps: Math.ceil(expert.minSteps * share) }
      : expert,
  );
  return { ...recipe, experts };
}
