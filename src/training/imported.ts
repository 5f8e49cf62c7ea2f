import { expertName, MAX_EXPERTS } from '../model/fields.js';
import { badRecipe, type Recipe } from '../model/recipe.js';
import { validate } from '../model/validation.js';
import { checkNetwork } from '../networks/check.js';
import { countParameters, type Network } from '../networks/graph.js';
import type { TrainedExpert } from './experts.js';

/** A network that was trained elsewhere, on squares of `size` pixels. */
export interface ImportedNetwork {
  name: string;
  network: Network;
  size: number;
}

/** Adds the networks to a recipe's experts. The crops grow to hold them, or take their size if they are alone. */
export function addImported(
  recipe: Recipe,
  networks: ImportedNetwork[],
): { recipe: Recipe; imported: TrainedExpert[] } {
  const names = [...recipe.experts, ...networks].map(({ name }) => name);
  if (names.length === 0) throw badRecipe('it has no expert');
  if (names.length > MAX_EXPERTS)
    throw badRecipe(`with the imported networks it has more than ${MAX_EXPERTS} experts`);
  if (new Set(names).size < names.length)
    throw badRecipe('an imported network has the name of another expert');
  const own = recipe.experts.length > 0 ? [recipe.crops.size] : [];
  const size = Math.max(...own, ...networks.map((network) => network.size));
  const imported = networks.map((network): TrainedExpert => {
    validate(expertName, network.name, badRecipe);
    checkNetwork(network.network, [network.size, network.size, 1], 'unsupported-graph');
    return { expert: { kind: 'cnn', ...network }, parameters: countParameters(network.network) };
  });
  return { recipe: { ...recipe, crops: { ...recipe.crops, size } }, imported };
}
