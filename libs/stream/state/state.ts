import { compareKeys } from './sorted-map.ts';
import { MemoryStore, type Store } from './store.ts';

/** Keyed state, in named tables. An algorithm that takes one runs the same in a stage and in memory. */
export interface State {
  /** The name is part of the store's format. Values are JSON unless a codec is given. */
  table<T>(name: string, codec?: Codec<T>): Table<T>;
}

/** Values are copies: a change to one that was read counts only once it is `set`. */
export interface Table<T> {
  get(key: string): T | undefined;
  has(key: string): boolean;
  set(key: string, value: T): void;
  delete(key: string): void;
  /** Entries in the order of their keys, read a page at a time. The table may be changed meanwhile. */
  entries(range?: TableRange): Iterable<[string, T]>;
}

interface TableRange {
  prefix?: string;
  /** Only keys that sort after this one. */
  after?: string | undefined;
  /** Only keys that sort before this one. */
  before?: string;
  limit?: number;
}

export interface Codec<T> {
  encode(value: T): Uint8Array;
  decode(bytes: Uint8Array): T;
}

const utf8 = new TextDecoder();

function json<T>(): Codec<T> {
  return {
    encode: (value) => Buffer.from(JSON.stringify(value)),
    decode: (stored) => JSON.parse(utf8.decode(stored)),
  };
}

/** Bytes as they are. They must not be changed once set or read. */
export const bytes: Codec<Uint8Array> = { encode: (value) => value, decode: (stored) => stored };

/** A whole number, such as a time, as part of a key that sorts by it. Negative numbers sort as zero. */
export function sortable(count: number): string {
  return String(Math.max(0, Math.floor(count))).padStart(16, '0');
}

/** With values of the usual size, or few of the largest, a commit of this many is far within a broker's limits. */
const PAGE = 200;

/**
 * One page of a pass over a table, for work that must not be done in one commit. Gives the cursor for the next
 * page, or undefined after the last.
 */
export function visitPage<T>(
  table: Table<T>,
  cursor: string | undefined,
  visit: (key: string, value: T) => void,
  limit = PAGE,
): string | undefined {
  const page = [...table.entries({ after: cursor, limit })];
  for (const [key, value] of page) visit(key, value);
  return page[limit - 1]?.[0];
}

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
