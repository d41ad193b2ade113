/** The dense views: the title's vector, and that of the title together with the start of the text. */
export const VECTOR_VIEWS = ['title', 'gist'] as const;
export type VectorView = (typeof VECTOR_VIEWS)[number];

export type Placement = Record<VectorView, Direction>;

/** A unit vector in bytes: `values` times `scale`. */
export interface Direction {
  values: Int8Array;
  scale: number;
}

export function toDirection(vector: Float32Array): Direction {
  let largest = Number.MIN_VALUE;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const values = new Int8Array(vector.length);
  for (let i = 0; i < values.length; i++) values[i] = Math.round(((vector[i] as number) / largest) * 127);
  return withScale(values);
}

export function withScale(values: Int8Array): Direction {
  let squares = 0;
  for (const value of values) squares += value * value;
  return { values, scale: squares > 0 ? 1 / Math.sqrt(squares) : 0 };
}

/** The dot product of a vector with a direction. */
export function along(vector: Float32Array, { values, scale }: Direction): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (vector[i] as number) * (values[i] as number);
  return sum * scale;
}

/** The cosine of two directions. */
export function closeness(a: Direction, b: Direction): number {
  let sum = 0;
  for (let i = 0; i < a.values.length; i++) sum += (a.values[i] as number) * (b.values[i] as number);
  return sum * a.scale * b.scale;
}
