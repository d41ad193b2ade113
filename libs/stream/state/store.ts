import { compareKeys, type KeyRange, SortedMap } from './sorted-map.ts';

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

/** A store for commands that keep nothing, and for tests. */
export class MemoryStore implements Store {
  readonly #entries = new SortedMap<Uint8Array>();

  get(key: string): Uint8Array | undefined {
    return this.#entries.get(key);
  }

  set(key: string, value: Uint8Array | null): void {
    if (value) this.#entries.set(key, value);
    else this.#entries.delete(key);
  }

  scan(range: KeyRange, limit: number): [string, Uint8Array][] {
    const found: [string, Uint8Array][] = [];
    for (const [key, value] of this.#entries.range(range)) {
      if (found.length >= limit) break;
      found.push([key, value]);
    }
    return found;
  }
}

/** A key's new value, or null for its removal. */
export type Change = [key: string, value: Uint8Array | null];

/** Holds writes back from a committed store until they are taken, and reads through them. */
export class BufferedStore implements Store {
  readonly #committed: StoreReader;
  readonly #onWork: () => void;
  #changes = new SortedMap<Uint8Array | null>();

  /** `onWork` is called at each write and each scan. */
  constructor(committed: StoreReader, onWork = () => {}) {
    this.#onWork = onWork;
    this.#committed = committed;
  }

  get(key: string): Uint8Array | undefined {
    const changed = this.#changes.get(key);
    return changed === undefined ? this.#committed.get(key) : (changed ?? undefined);
  }

  set(key: string, value: Uint8Array | null): void {
    this.#onWork();
    this.#changes.set(key, value);
  }

  scan(range: KeyRange, limit: number): [string, Uint8Array][] {
    this.#onWork();
    const written: [string, Uint8Array][] = [];
    let removed = 0;
    for (const [key, value] of this.#changes.range(range)) {
      if (written.length >= limit) break;
      if (value) written.push([key, value]);
      else removed++;
    }
    const kept = this.#committed
      .scan(range, limit + removed)
      .filter(([key]) => this.#changes.get(key) === undefined);
    if (written.length === 0) return kept.slice(0, limit);
    return [...kept, ...written].sort(([a], [b]) => compareKeys(a, b)).slice(0, limit);
  }

  /** The writes so far, which the caller must apply to the committed store before the next read. */
  take(): Change[] {
    const changes = [...this.#changes.entries()];
    this.#changes = new SortedMap();
    return changes;
  }
}
