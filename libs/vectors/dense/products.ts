const NONE = new Float32Array(0);

/**
 * Every dot product of a left and a right vector: a row for each left one. It works in blocks of
 * two by four, so that each number fetched is used more than once.
 */
export function dotProducts(left: readonly Float32Array[], right: readonly Float32Array[]): Float32Array[] {
  const rows = left.map(() => new Float32Array(right.length));
  for (let i = 0; i < left.length; i += 2) {
    const a = left[i] ?? NONE;
    const upper = rows[i] ?? NONE;
    const lower = rows[i + 1] ?? NONE;
    for (let j = 0; j < right.length; j += 4) fillBlock(a, left[i + 1] ?? a, right, j, upper, lower);
  }
  return rows;
}

/** At an edge it repeats a vector, and the typed arrays ignore what is written past their ends. */
function fillBlock(
  a: Float32Array,
  b: Float32Array,
  right: readonly Float32Array[],
  at: number,
  upper: Float32Array,
  lower: Float32Array,
): void {
  const p = right[at] ?? NONE;
  const q = right[at + 1] ?? p;
  const r = right[at + 2] ?? p;
  const s = right[at + 3] ?? p;
  let ap = 0;
  let aq = 0;
  let ar = 0;
  let as = 0;
  let bp = 0;
  let bq = 0;
  let br = 0;
  let bs = 0;
  for (let k = 0; k < a.length; k++) {
    const ak = a[k] as number;
    const bk = b[k] as number;
    const pk = p[k] as number;
    const qk = q[k] as number;
    const rk = r[k] as number;
    const sk = s[k] as number;
    ap += ak * pk;
    aq += ak * qk;
    ar += ak * rk;
    as += ak * sk;
    bp += bk * pk;
    bq += bk * qk;
    br += bk * rk;
    bs += bk * sk;
  }
  upper[at] = ap;
  upper[at + 1] = aq;
  upper[at + 2] = ar;
  upper[at + 3] = as;
  lower[at] = bp;
  lower[at + 1] = bq;
  lower[at + 2] = br;
  lower[at + 3] = bs;
}
