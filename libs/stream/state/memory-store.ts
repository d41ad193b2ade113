import { SortedMap } from './sorted-map.ts';
import type { KeyRange, Store } from './store.ts';

/** A store for commands that keep nothing, and for tests. */
export class MemoryStore implements Store {
  readonly #entries = new SortedMap<Uint8Array | null>();

  get(key: string): Uint8Array | undefined {
    return this.#entries.get(key) ?? undefined;
  }

  set(key: string, value: Uint8Array | null): void {
    this.#entries.set(key, value);
  }

  scan(range: KeyRange, limit: number): [string, Uint8Array][] {
    const found: [string, Uint8Array][] = [];
    for (const [key, value] of this.#entries.range(range)) {
      if (found.length >= limit) break;
      if (value) found.push([key, value]);
    }
    return found;
  }
}
