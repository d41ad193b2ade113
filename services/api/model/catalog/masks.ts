import type { Mask } from './catalog.ts';

/** The slots of the mask with the highest values, in order, without sorting the rest. `ties` decides between equals. */
export function firstOf(
  mask: Mask,
  count: number,
  values: ArrayLike<number>,
  ties: ArrayLike<number>,
): number[] {
  const order = (a: number, b: number) =>
    (values[b] as number) - (values[a] as number) || (ties[b] as number) - (ties[a] as number);
  let kept: number[] = [];
  let last: number | undefined;
  // The latest revisions are likely to lead, after which few others need be kept.
  for (let slot = mask.length - 1; slot >= 0; slot--) {
    if (!mask[slot] || (last !== undefined && order(slot, last) > 0) || kept.push(slot) < 2 * count) continue;
    kept = kept.sort(order).slice(0, count);
    last = kept.at(-1);
  }
  return kept.sort(order).slice(0, count);
}

export function sizeOf(mask: Mask): number {
  let size = 0;
  for (let slot = 0; slot < mask.length; slot++) size += mask[slot] as number;
  return size;
}
