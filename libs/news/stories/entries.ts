/** A sparse vector in whole numbers. An entry is a key, such as a term's hash, then a byte for its weight. */
export type Entries = Int32Array;

export const FULL_WEIGHT = 255;
export const entryOf = (key: number, weight: number): number => (key << 8) | weight;
export const keyOf = (entry: number): number => entry >>> 8;
export const weightOf = (entry: number): number => entry & FULL_WEIGHT;
