import type { State, Table } from '../../libs/stream/state/index.ts';

/** A rule's name, and for a rule that fires once a language, the language. */
export type Mark = readonly [rule: string, language?: string];

/** An alert that fired, and went to no destination. */
export interface Spared {
  id: string;
  /** How many fresh reports its story had got by then. */
  fresh: number;
}

/** By the mark as JSON. */
interface Fired {
  /** What needs no more telling. */
  marks: string[];
  spared?: Record<string, Spared>;
}

export type FiredEntry = Fired | { mergedInto: string };

export function firedEntries(state: State): Table<FiredEntry> {
  return state.table('fired');
}

/**
 * What has fired for each story. Either side of a merge may be heard of first, as the two can be on different
 * partitions. From then on the absorbed story counts as its survivor, which has the marks of both.
 */
export class FiredRules {
  readonly #entries: Table<FiredEntry>;

  constructor(state: State) {
    this.#entries = firedEntries(state);
  }

  isMerged(storyId: string): boolean {
    return this.#survivor(storyId).id !== storyId;
  }

  /** Whether it has yet to fire, or was spared and its story has got a fresh report since. */
  isOpen(storyId: string, mark: Mark, fresh: number): boolean {
    const { marks, spared } = this.#survivor(storyId);
    const key = JSON.stringify(mark);
    return !marks.includes(key) && fresh > (spared[key]?.fresh ?? -1);
  }

  sparedAs(storyId: string, mark: Mark): string | undefined {
    return this.#survivor(storyId).spared[JSON.stringify(mark)]?.id;
  }

  add(storyId: string, mark: Mark): void {
    const { id, marks, spared } = this.#survivor(storyId);
    this.#keep(id, [...marks, JSON.stringify(mark)], spared);
  }

  spare(storyId: string, mark: Mark, alert: Spared): void {
    const { id, marks, spared } = this.#survivor(storyId);
    this.#keep(id, marks, { ...spared, [JSON.stringify(mark)]: alert });
  }

  merge(absorbedId: string, survivorId: string): void {
    const [absorbed, survivor] = [this.#survivor(absorbedId), this.#survivor(survivorId)];
    if (absorbed.id === survivor.id) return;
    // To the absorbed story, every fresh report of the survivor is a further one.
    const taken = Object.entries(absorbed.spared).map(([key, { id }]) => [key, { id, fresh: 0 }]);
    const spared = { ...Object.fromEntries(taken), ...survivor.spared };
    this.#keep(survivor.id, [...survivor.marks, ...absorbed.marks], spared);
    this.#entries.set(absorbed.id, { mergedInto: survivor.id });
  }

  /** For a story that has been removed. */
  forget(storyId: string): void {
    if (this.#entries.has(storyId)) this.#entries.delete(storyId);
  }

  /** What was told is not spared any more. */
  #keep(id: string, marks: string[], spared: Record<string, Spared>): void {
    const left = Object.entries(spared).filter(([key]) => !marks.includes(key));
    this.#entries.set(id, { marks: [...new Set(marks)], spared: Object.fromEntries(left) });
  }

  #survivor(id: string): Required<Fired> & { id: string } {
    const entry = this.#entries.get(id) ?? { marks: [] };
    return 'mergedInto' in entry ? this.#survivor(entry.mergedInto) : { id, spared: {}, ...entry };
  }
}
