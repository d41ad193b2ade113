import { compareKeys, type KeyRange, type StoreReader } from '../state/index.ts';
import type { Space } from './space.ts';

/** Up to and with the first slash, which is the name of a table. */
const prefixOf = (key: string) => key.slice(0, key.indexOf('/') + 1 || undefined);

/** One task's committed state. */
export class PackedState implements StoreReader {
  /** By prefix. */
  readonly spaces = new Map<string, Space>();
  readonly #addSpace: (prefix: string) => Space;

  constructor(addSpace: (prefix: string) => Space) {
    this.#addSpace = addSpace;
  }

  get(key: string): Uint8Array | undefined {
    const prefix = prefixOf(key);
    return this.spaces.get(prefix)?.get(key.slice(prefix.length));
  }

  scan({ from, to }: KeyRange, limit: number): [string, Uint8Array][] {
    const found: [string, Uint8Array][] = [];
    for (const prefix of this.#prefixesIn({ from, to })) {
      const within = (key: string) => (key.startsWith(prefix) ? key.slice(prefix.length) : undefined);
      const entries = this.spaces.get(prefix)?.scan(within(from) ?? '', within(to), limit - found.length);
      for (const [key, value] of entries ?? []) found.push([prefix + key, value]);
    }
    return found;
  }

  /** The space of a key, and what it is called there. A new space is stored at once, so call it outside transactions. */
  locate(key: string): [Space, string] {
    const prefix = prefixOf(key);
    if (!this.spaces.has(prefix)) this.spaces.set(prefix, this.#addSpace(prefix));
    return [this.spaces.get(prefix) as Space, key.slice(prefix.length)];
  }

  #prefixesIn({ from, to }: KeyRange): string[] {
    const first = prefixOf(from);
    if (first === prefixOf(to)) return [first];
    return [...this.spaces.keys()]
      .filter((prefix) => compareKeys(prefix, first) >= 0 && compareKeys(prefix, to) < 0)
      .sort(compareKeys);
  }
}
