/** The fields that recipes and models share. */
import * as v from 'valibot';
import { DESCRIPTOR_NAMES } from '../descriptors/names.js';
import { finite } from '../schemas.js';

export const MAX_EXPERTS = 8;

function distinct(values: unknown[]): boolean {
  return new Set(values).size === values.length;
}

export const expertName = v.pipe(
  v.string(),
  v.regex(/^[a-z][\w+-]{0,39}$/i, 'a name is a letter, then up to 39 letters, digits, +, - or _'),
);
export const descriptorsSchema = v.pipe(
  v.array(v.picklist(DESCRIPTOR_NAMES)),
  v.minLength(1),
  v.check((names) => distinct(names), 'a descriptor is named twice'),
);
export const sugenoWeberP = v.pipe(finite, v.minValue(-1), v.maxValue(1e12));
export const threshold = v.pipe(v.number(), v.gtValue(0), v.ltValue(1));
export const votingSchema = v.picklist(['mean', 'majority']);

export function expertsOf<Input, Output extends { name: string }>(
  expert: v.GenericSchema<Input, Output>,
  least: number,
): v.GenericSchema<Input[], Output[]> {
  return v.pipe(
    v.array(expert),
    v.minLength(least),
    v.maxLength(MAX_EXPERTS),
    v.check((experts) => distinct(experts.map(({ name }) => name)), 'two experts have the same name'),
  );
}
