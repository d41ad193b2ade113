import { z } from 'zod';

/** A weight for each feature, then a bias. */
const unitSchema = (features: number) => z.array(z.number()).length(features + 1);

export function scorerSchema(features: number) {
  return z.object({
    linear: unitSchema(features),
    rising: z.array(unitSchema(features)).describe('Hidden units that add to the log odds when positive.'),
    falling: z.array(unitSchema(features)).describe('Hidden units that take from them when positive.'),
  });
}

/** A logistic model with one hidden layer beside its linear part. */
export type Scorer = z.infer<ReturnType<typeof scorerSchema>>;

export function probabilityBy({ linear, rising, falling }: Scorer, features: readonly number[]): number {
  let odds = activation(linear, features);
  for (const unit of rising) odds += Math.max(0, activation(unit, features));
  for (const unit of falling) odds -= Math.max(0, activation(unit, features));
  return 1 / (1 + Math.exp(-odds));
}

function activation(unit: readonly number[], features: readonly number[]): number {
  let sum = unit[features.length] as number;
  for (let i = 0; i < features.length; i++) sum += (unit[i] as number) * (features[i] as number);
  return sum;
}
