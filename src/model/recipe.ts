import * as v from 'valibot';
import { BASELINE_RULES } from '../decision/fusion-baselines.js';
import { fusionSchema } from '../descriptors/fusion.js';
import { LiveprintError } from '../errors.js';
import { architectureSchema } from '../networks/architecture.js';
import { scheduleSchema } from '../networks/schedule.js';
import { augmentationSchema } from '../print/augment.js';
import { cropsSchema } from '../print/crops.js';
import { wholeNumber } from '../schemas.js';
import { gridSchema, LIBSVM_GRID } from '../svm/grid.js';
import {
  descriptorsSchema,
  expertName,
  expertsOf,
  MAX_EXPERTS,
  sugenoWeberP,
  threshold,
  votingSchema,
} from './fields.js';
import { validate } from './validation.js';

export const MAX_RECIPE_BYTES = 2 ** 20;

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

/** The squares that an expert learns from. */
const patches = v.strictObject({
  /** The default is the crops' size. Only a network with global pooling may differ. */
  size: v.optional(wholeNumber(16, 512)),
  /** In one epoch. */
  perPrint: wholeNumber(1, 1024),
  /** New patches in every epoch, or the same ones again. Descriptors are always computed once. */
  fresh: v.optional(v.boolean(), false),
  augmentation: v.optional(augmentationSchema, {}),
});

const networkTraining = {
  name: expertName,
  architecture: architectureSchema,
  patches,
  epochs: v.pipe(v.number(), v.gtValue(0), v.maxValue(10_000)),
  batch: wholeNumber(2, 1024),
  /** A small set is trained for at least this many steps, whatever its epochs come to. */
  minSteps: v.optional(wholeNumber(1, 1e6), 1),
  schedule: scheduleSchema,
};
const grid = v.optional(gridSchema, LIBSVM_GRID);

const expertRecipeSchema = v.variant('kind', [
  v.strictObject({ kind: v.literal('cnn'), ...networkTraining }),
  v.strictObject({ kind: v.literal('fnn'), descriptors: descriptorsSchema, ...networkTraining }),
  v.strictObject({ kind: v.literal('svm'), name: expertName, descriptors: descriptorsSchema, patches, grid }),
  v.strictObject({ kind: v.literal('print-svm'), name: expertName, features: fusionSchema, grid }),
  v.strictObject({
    kind: v.literal('one-class'),
    name: expertName,
    descriptors: descriptorsSchema,
    patches,
    rank: v.optional(wholeNumber(1, 64), 24),
  }),
]);

const recipeSchema = v.strictObject({
  name: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(64)), 'custom'),
  crops: cropsSchema,
  experts: expertsOf(expertRecipeSchema, 0),
  fusion: v.optional(
    v.variant('rule', [
      v.strictObject({ rule: v.literal('sugeno-weber'), p: v.union([sugenoWeberP, v.literal('search')]) }),
      v.strictObject({ rule: v.picklist(BASELINE_RULES) }),
    ]),
    { rule: 'sugeno-weber', p: 'search' },
  ),
  voting: v.optional(votingSchema, 'mean'),
  threshold: v.optional(v.union([threshold, v.literal('search')]), 'search'),
  /** A search does not go below this. */
  minThreshold: v.optional(v.pipe(share, v.ltValue(1)), 0),
  /** A search's result is raised towards `threshold`, until it rejects `share` of the held-out live prints. */
  caution: v.optional(v.strictObject({ share, threshold })),
  /** The worst `share` of a print's crops, by the mean of these experts, must pass `threshold` too. */
  veto: v.optional(
    v.strictObject({
      experts: v.pipe(v.array(expertName), v.nonEmpty(), v.maxLength(MAX_EXPERTS)),
      share,
      threshold,
    }),
  ),
  /** One finger in this many is held out. */
  folds: v.optional(wholeNumber(2, 10), 5),
  /**
   * Above 0, every fold is held out in turn, by experts that train for this share of the schedule. They fit the decision,
   * and the experts that are kept learn from all the fingers.
   */
  refit: v.optional(share, 0),
  /** The changes to a print that the sensor guard is to tolerate. */
  guard: v.optional(augmentationSchema, { turns: true, mirror: true }),
  /** The share of the schedule spent, in all, on retraining without each material in turn. 0 leaves that out. */
  unseenMaterials: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(16)), 0),
  /** Stores convolution filters as 8-bit integers. */
  quantise: v.optional(v.boolean(), false),
});

/** As a user writes it: defaults may be left out. */
export type RecipeInput = v.InferInput<typeof recipeSchema>;
export type Recipe = v.InferOutput<typeof recipeSchema>;
export type ExpertRecipe = Recipe['experts'][number];
export type ExpertRecipeOf<Kind> = Extract<ExpertRecipe, { kind: Kind }>;

export function badRecipe(fault: string): LiveprintError {
  return new LiveprintError(
    'bad-recipe',
    `The recipe is not valid: ${fault}. \`liveprint recipes\` prints ones that are.`,
  );
}

export function parseRecipe(value: unknown): Recipe {
  const recipe = validate(recipeSchema, value, badRecipe);
  for (const expert of recipe.experts) {
    const size = ('patches' in expert && expert.patches.size) || recipe.crops.size;
    if (size > recipe.crops.size) throw badRecipe(`the patches of ${expert.name} are larger than the crops`);
  }
  const stranger = recipe.veto?.experts.find(
    (name) => !recipe.experts.some((expert) => expert.name === name),
  );
  if (stranger) throw badRecipe(`the veto names ${stranger}, which is not one of its experts`);
  return recipe;
}
