/** The keys from `from`, up to and without `to`. */
export interface KeyRange {
  from: string;
  to: string;
}

/** Bytes under text keys, in the order of the keys' UTF-8. */
export interface StoreReader {
  get(key: string): Uint8Array | undefined;
  /** The first `limit` entries of the range. */
  scan(range: KeyRange, limit: number): [string, Uint8Array][];
}

export interface Store extends StoreReader {
  /** Writes a value, or with null removes the key. */
  set(key: string, value: Uint8Array | null): void;
}

/** Orders keys as SQLite orders their UTF-8, which differs from `<` once surrogate pairs appear. */
export function compareKeys(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
  }
  return a.length - b.length;
}
