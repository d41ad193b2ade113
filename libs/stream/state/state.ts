import { MemoryStore } from './memory-store.ts';
import { compareKeys, type Store } from './store.ts';
import { type Codec, json, type State, type Table } from './table.ts';

const PAGE_SIZE = 256;
/** Sorts after whatever follows a prefix. It is a noncharacter, so it begins no real text. */
const LAST_CHARACTER = '\u{10ffff}';

export function openState(store: Store): State {
  return { table: (name, codec = json()) => openTable(store, `${name}/`, codec) };
}

export function memoryState(): State {
  return openState(new MemoryStore());
}

/** Keys hold no NUL, so this is the next key there can be. */
const keyAfter = (key: string) => `${key}\u0001`;

function openTable<T>(store: Store, space: string, codec: Codec<T>): Table<T> {
  return {
    get(key) {
      const stored = store.get(space + key);
      return stored && codec.decode(stored);
    },
    has: (key) => store.get(space + key) !== undefined,
    set: (key, value) => store.set(space + key, codec.encode(value)),
    delete: (key) => store.set(space + key, null),
    *entries({ prefix = '', after, before, limit = Number.POSITIVE_INFINITY } = {}) {
      const end = prefix + LAST_CHARACTER;
      const to = space + (before !== undefined && compareKeys(before, end) < 0 ? before : end);
      let from = space + (after !== undefined && compareKeys(after, prefix) >= 0 ? keyAfter(after) : prefix);
      for (let left = limit; left > 0; left -= PAGE_SIZE) {
        const page = store.scan({ from, to }, Math.min(left, PAGE_SIZE));
        for (const [key, stored] of page) yield [key.slice(space.length), codec.decode(stored)];
        const last = page[PAGE_SIZE - 1];
        if (!last) return;
        from = keyAfter(last[0]);
      }
    },
  };
}
