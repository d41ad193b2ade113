import { bytes, type State, sortable, type Table } from '../../../stream/state/index.ts';
import type { Standing } from './story.ts';

/** Up to this size, a story is among the first to close when there is no room. */
const SMALL = 4;
/** Added to a date, so that those before 1970 keep their order. */
const EPOCH = 2 ** 47;
const MARK = Uint8Array.of(1);

export type Line = 'small' | 'large' | 'late';

/** The ids of the open stories in the order in which they fall quiet, so that closing reads no other story. */
export class ClosingOrder {
  readonly #table: Table<Uint8Array>;

  constructor(state: State) {
    this.#table = state.table('cluster-quiet', bytes);
  }

  move(id: string, before: Standing | undefined, after: Standing | undefined): void {
    const [old, now] = [keysOf(id, before), keysOf(id, after)];
    for (const key of old) if (!now.includes(key)) this.#table.delete(key);
    for (const key of now) if (!old.includes(key)) this.#table.set(key, MARK);
  }

  /** The first of a line. With `upTo`, only those that last grew by that time; in the late line, by that count. */
  first(line: Line, limit: number, upTo?: number): string[] {
    const prefix = `${line}/`;
    const before = upTo === undefined ? undefined : prefix + sortable(EPOCH + upTo + 1);
    const found = this.#table.entries({ prefix, before, limit });
    return Array.from(found, ([key]) => key.slice(key.lastIndexOf('/') + 1));
  }
}

function keysOf(id: string, standing: Standing | undefined): string[] {
  if (!standing) return [];
  const { size, grewAt, grewAfter, late } = standing;
  const key = `${size <= SMALL ? 'small' : 'large'}/${sortable(EPOCH + grewAt)}/${sortable(grewAfter)}/${id}`;
  return late ? [key, `late/${sortable(EPOCH + grewAfter)}/${id}`] : [key];
}
