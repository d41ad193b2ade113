/** The keys from `from`, up to and without `to`. */
export interface KeyRange {
  from: string;
  to: string;
}

/** Orders keys as SQLite orders their UTF-8, which differs from `<` once surrogate pairs appear. */
export function compareKeys(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
  }
  return a.length - b.length;
}

/** A map that can list a range of its keys. Keys are put in order only when a range is asked for. */
export class SortedMap<T> {
  readonly #values = new Map<string, T>();
  readonly #sorted: string[] = [];
  #unsorted: string[] = [];

  get size(): number {
    return this.#values.size;
  }

  get(key: string): T | undefined {
    return this.#values.get(key);
  }

  set(key: string, value: T): void {
    if (!this.#values.has(key)) this.#unsorted.push(key);
    this.#values.set(key, value);
  }

  delete(key: string): void {
    if (!this.#values.delete(key)) return;
    this.#sort();
    this.#sorted.splice(this.#placeOf(key), 1);
  }

  entries(): Iterable<[string, T]> {
    return this.#values;
  }

  /** Without `to`, up to the end. */
  *range({ from, to }: { from: string; to?: string | undefined }): Generator<[string, T]> {
    this.#sort();
    const end = to === undefined ? this.#sorted.length : this.#placeOf(to);
    for (let i = this.#placeOf(from); i < end; i++) {
      const key = this.#sorted[i] as string;
      yield [key, this.#values.get(key) as T];
    }
  }

  #sort(): void {
    // A few keys are cheaper to insert than to sort among many.
    if (this.#unsorted.length * 16 < this.#sorted.length) {
      for (const key of this.#unsorted) this.#sorted.splice(this.#placeOf(key), 0, key);
    } else if (this.#unsorted.length > 0) {
      for (const key of this.#unsorted) this.#sorted.push(key);
      this.#sorted.sort(compareKeys);
    }
    this.#unsorted = [];
  }

  #placeOf(key: string): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareKeys(this.#sorted[middle] as string, key) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
