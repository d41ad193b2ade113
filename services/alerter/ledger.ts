import type { State, Table } from '../../libs/state/index.ts';

/** A rule's name, and for a rule that fires once a language, the language. */
export type Mark = readonly [rule: string, language?: string];

type Entry = { marks: string[] } | { mergedInto: string };

/**
 * What has fired for each story. Either side of a merge may be heard of first, as the two can be on different
 * partitions. From then on the absorbed story counts as its survivor, which has the marks of both.
 */
export class Ledger {
  readonly #entries: Table<Entry>;

  constructor(state: State) {
    this.#entries = state.table('fired');
  }

  isMerged(storyId: string): boolean {
    return this.#survivor(storyId).id !== storyId;
  }

  has(storyId: string, mark: Mark): boolean {
    return this.#survivor(storyId).marks.includes(JSON.stringify(mark));
  }

  add(storyId: string, mark: Mark): void {
    const { id, marks } = this.#survivor(storyId);
    this.#entries.set(id, { marks: [...new Set([...marks, JSON.stringify(mark)])] });
  }

  merge(absorbedId: string, survivorId: string): void {
    const [absorbed, survivor] = [this.#survivor(absorbedId), this.#survivor(survivorId)];
    if (absorbed.id === survivor.id) return;
    this.#entries.set(survivor.id, { marks: [...new Set([...survivor.marks, ...absorbed.marks])] });
    this.#entries.set(absorbed.id, { mergedInto: survivor.id });
  }

  /** For a story that has ended, and is past retention. */
  forget(storyId: string): void {
    if (this.#entries.has(storyId)) this.#entries.delete(storyId);
  }

  #survivor(id: string): { id: string; marks: string[] } {
    const entry = this.#entries.get(id) ?? { marks: [] };
    return 'mergedInto' in entry ? this.#survivor(entry.mergedInto) : { id, marks: entry.marks };
  }
}
