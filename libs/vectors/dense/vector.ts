/** Vectors of two widths are of two encoders, and nothing that is computed from both means anything. */
export function requireWidth({ length }: ArrayLike<number>, width: number): void {
  if (length !== width)
    throw new RangeError(`a vector has ${length} dimensions, where ${width} are expected`);
}

/** In four sums, which the processor can add side by side. */
export function dot(a: Float32Array, b: Float32Array): number {
  const { length } = a;
  requireWidth(b, length);
  let p = 0;
  let q = 0;
  let r = 0;
  let s = 0;
  let k = 0;
  for (; k + 4 <= length; k += 4) {
    p += (a[k] as number) * (b[k] as number);
    q += (a[k + 1] as number) * (b[k + 1] as number);
    r += (a[k + 2] as number) * (b[k + 2] as number);
    s += (a[k + 3] as number) * (b[k + 3] as number);
  }
  for (; k < length; k++) p += (a[k] as number) * (b[k] as number);
  return p + q + r + s;
}

/** Adds `factor` times `vector` to `sum`, in place. */
export function addScaled(sum: Float32Array, vector: Float32Array, factor: number): Float32Array {
  requireWidth(vector, sum.length);
  for (let k = 0; k < sum.length; k++) sum[k] = (sum[k] ?? 0) + factor * (vector[k] ?? 0);
  return sum;
}

/** The same direction with length 1. A zero vector stays zero. */
export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return addScaled(new Float32Array(vector.length), vector, length === 0 ? 0 : 1 / length);
}

export function meanVector(vectors: readonly Float32Array[]): Float32Array {
  const mean = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
  return mean;
}

/** The first of equals; -1 when there are no values. */
export function indexOfLargest(values: ArrayLike<number>): number {
  let best = values.length > 0 ? 0 : -1;
  for (let at = 1; at < values.length; at++) if ((values[at] ?? 0) > (values[best] ?? 0)) best = at;
  return best;
}
