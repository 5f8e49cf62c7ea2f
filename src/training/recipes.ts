/** The built-in recipes. docs/training.md explains their fields, and docs/accuracy.md their numbers. */
import { badRecipe, parseRecipe, type Recipe, type RecipeInput } from '../model/recipe.js';
import type { Architecture } from '../networks/architecture.js';
import { PAPER_RECIPES } from './paper-recipes.js';

type Layer = Architecture[number];
type Conv = Extract<Layer, { type: 'conv' }>;

const CROPS = { size: 64, count: 16, placement: 'spread', minArea: 12_000 } as const;

/** What happens to honest scans. The experts learn to ignore it, and the guard to accept it. */
const WEAR = { turns: true, mirror: true, tilt: 0.25, noise: 3, jpeg: { share: 0.4, quality: 85 } };
const AUGMENTATION = { ...WEAR, brightness: 10 };
const DISGUISE = { blur: 0.1, sharpen: 0.05, contrast: 0.3, gamma: 0.2, noise: 0.08 };
const SCHEDULE = { curve: 'one-cycle', weightDecay: 0.05 } as const;

const POOL: Layer = { type: 'pool' };
const DENSE: Layer = { type: 'dense', units: 32, norm: true };
const conv = (filters: number, size: number): Conv => ({
  type: 'conv',
  filters,
  size,
  norm: true,
  pad: 'valid',
});
/** Blind to brightness and its slopes, which leaves the fine texture that tells skin from a cast. */
const highPass = (filters: number): Conv => ({ ...conv(filters, 3), init: 'high-pass' });

/** Each unit sees only a ridge or two, so a network cannot learn the fingers. */
function cnn(name: string, size: number, layers: Layer[]): RecipeInput['experts'][number] {
  return {
    kind: 'cnn',
    name,
    architecture: [...layers, POOL, conv(64, 1), { type: 'globalPool' }, { type: 'dense', units: 32 }],
    patches: { size, perPrint: 16, fresh: true, augmentation: { ...AUGMENTATION, disguise: DISGUISE } },
    epochs: 10,
    batch: 16,
    minSteps: 6000,
    schedule: { ...SCHEDULE, learningRate: 0.004, labelSmoothing: 0.05 },
  };
}

const orchestra: RecipeInput = {
  crops: CROPS,
  experts: [
    {
      kind: 'fnn',
      name: 'fnn',
      descriptors: ['lbp', 'lpq', 'hog'],
      architecture: [DENSE, DENSE],
      patches: { perPrint: 48, augmentation: AUGMENTATION },
      epochs: 8,
      batch: 64,
      minSteps: 3000,
      schedule: { ...SCHEDULE, learningRate: 0.003, weightDecay: 0.5, labelSmoothing: 0.2 },
    },
    // These patch sizes make the 3x3 convolutions' outputs whole numbers of Winograd tiles.
    cnn('cnn1', 36, [highPass(32), conv(32, 3), POOL, conv(64, 1), POOL, conv(64, 1)]),
    cnn('cnn2', 40, [highPass(16), conv(16, 3), POOL, conv(32, 3), POOL, conv(32, 1)]),
  ],
  fusion: { rule: 'sugeno-weber', p: 100_000 },
  minThreshold: 0.15,
  caution: { share: 0.03, threshold: 0.4 },
  veto: { experts: ['cnn1', 'cnn2'], share: 0.2, threshold: 0.3 },
  folds: 3,
  refit: 0.5,
  guard: WEAR,
  unseenMaterials: 1,
};

export const RECIPES: Readonly<Record<string, RecipeInput>> = {
  orchestra,
  'texture-svm': {
    crops: CROPS,
    experts: [
      { kind: 'print-svm', name: 'svm', features: { descriptors: ['sift', 'lbp', 'hog'], rule: 'con' } },
    ],
    guard: WEAR,
  },
  /** For someone who has no spoofs yet. It is much weaker: see docs/accuracy.md. */
  'live-only': {
    crops: CROPS,
    experts: [
      {
        kind: 'one-class',
        name: 'skin',
        descriptors: ['lbp', 'lpq'],
        // Resampled skin is smoother, and would widen what counts as skin.
        patches: { perPrint: 16, augmentation: { ...WEAR, tilt: 0 } },
      },
    ],
    threshold: 0.75,
    guard: WEAR,
  },
  /** Only the networks given to `liveprint import`. */
  imported: { crops: { ...CROPS, count: 8 }, experts: [], guard: WEAR },
  ...PAPER_RECIPES,
};

export const DEFAULT_RECIPE = 'orchestra';

export function resolveRecipe(recipe: string | RecipeInput = DEFAULT_RECIPE): Recipe {
  if (typeof recipe !== 'string') return parseRecipe(recipe);
  if (!Object.hasOwn(RECIPES, recipe))
    throw badRecipe(`there is none named ${JSON.stringify(recipe.slice(0, 64))}`);
  return parseRecipe({ ...RECIPES[recipe], name: recipe });
}
