import { fingerprint } from '../../libs/events/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';
import { Causes } from './causes.ts';
import type { Report } from './story.ts';

/** A rule's name, and for a rule that fires once a language, the language. */
export type Mark = readonly [rule: string, language?: string];

/** `times` says how often each mark, as JSON, has fired under the story's id. */
export type FiredEntry = { times: Record<string, number> } | { mergedInto: string };

/** An alert that is still to be told. */
export interface Opening {
  /** Its id, if it has fired before and went to no destination. */
  sparedAs?: string;
}

/** In place of an alert's id, for what needs no telling. */
export const UNTOLD = '';

export function firedEntries(state: State): Table<FiredEntry> {
  return state.table('fired');
}

/** A story fires again only after it has lost all that caused the alert. That is another alert, with another id. */
export function alertId(storyId: string, [rule, language = '']: Mark, timesBefore = 0): string {
  return fingerprint(storyId, rule, language, ...(timesBefore > 0 ? [String(timesBefore)] : []));
}

/**
 * What has fired. It goes with the articles that caused it, through moves, splits and merges: a rule has fired for
 * whichever story holds one of them, but for a few that have strayed into it.
 */
export class FiredRules {
  readonly #entries: Table<FiredEntry>;
  readonly #causes: Causes;

  constructor(state: State) {
    this.#entries = firedEntries(state);
    this.#causes = new Causes(state);
  }

  isMerged(storyId: string): boolean {
    return this.#survivor(storyId) !== storyId;
  }

  /** There is one if it has yet to fire, or was spared and the story has a fresh report that it lacked then. */
  opening(storyId: string, mark: Mark, fresh: () => readonly string[]): Opening | undefined {
    const key = JSON.stringify(mark);
    const spared = new Set<string>();
    for (const id of this.#causes.heldBy(storyId, (held) => held === key)) {
      if (!this.#causes.isSpared(id) || fresh().length === 0) return undefined;
      spared.add(id);
    }
    if (spared.size === 0) return {};
    const sparedAs = [...spared].find((id) =>
      fresh().some((articleId) => !this.#causes.get(articleId)?.preceded.includes(id)),
    );
    return sparedAs === undefined ? undefined : { sparedAs };
  }

  /** An alert that the rule has fired for the story, in whichever language; one that was sent if there is any. */
  alertOf(storyId: string, rule: string): { id: string; isSpared: boolean } | undefined {
    const start = JSON.stringify([rule]).slice(0, -1);
    const alerts = [...this.#causes.heldBy(storyId, (mark) => mark.startsWith(start))]
      .filter((id) => id !== UNTOLD)
      .map((id) => ({ id, isSpared: this.#causes.isSpared(id) }));
    return alerts.find(({ isSpared }) => !isSpared) ?? alerts[0];
  }

  /** Each call gives another. */
  takeId(storyId: string, mark: Mark): string {
    const entry = this.#entries.get(storyId);
    const times = entry && 'times' in entry ? entry.times : {};
    const key = JSON.stringify(mark);
    this.#entries.set(storyId, { times: { ...times, [key]: (times[key] ?? 0) + 1 } });
    return alertId(storyId, mark, times[key]);
  }

  add(storyId: string, mark: Mark, id: string, causes: readonly string[]): void {
    this.#causes.add(storyId, causes, JSON.stringify(mark), { id, isSpared: false });
  }

  /** For an alert that went to no destination. `fresh` are the fresh reports that its story has. */
  spare(storyId: string, mark: Mark, id: string, causes: readonly string[], fresh: readonly string[]): void {
    this.#causes.add(storyId, causes, JSON.stringify(mark), { id, isSpared: true });
    this.#causes.notePreceded(storyId, fresh, id);
  }

  arrive(storyId: string, { id, isStray }: Pick<Report, 'id' | 'isStray'>): void {
    if (isStray && (this.#causes.presenceOf(storyId, id) ?? 'left') === 'left') this.#causes.stray(id);
    this.#causes.place(storyId, id, 'here');
  }

  leave(storyId: string, articleId: string): void {
    this.#causes.place(storyId, articleId, 'left');
    // It may have left before a merge that was heard of first.
    const survivor = this.#survivor(storyId);
    if (this.#causes.presenceOf(survivor, articleId) === 'awaited')
      this.#causes.place(survivor, articleId, 'left');
  }

  /** To be called before a story fires: since it got these articles, the other side of a move may have fired for them. */
  review(storyId: string, reports: readonly Pick<Report, 'id' | 'isStray'>[]): void {
    for (const report of reports)
      if (!this.#causes.presenceOf(storyId, report.id)) this.arrive(storyId, report);
  }

  /** Either side of a merge may be heard of first, as the two can be on different partitions. */
  merge(absorbedId: string, survivorId: string): void {
    const survivor = this.#survivor(survivorId);
    // After an undo a second story names it. What has fired goes there with the articles, and its survivor goes on.
    if (absorbedId === survivor || this.isMerged(absorbedId)) return;
    this.#causes.handOver(absorbedId, survivor);
    this.#entries.set(absorbedId, { mergedInto: survivor });
  }

  /** For a story that has been removed. */
  forget(storyId: string): void {
    this.#causes.forget(storyId);
    if (this.#entries.has(storyId)) this.#entries.delete(storyId);
  }

  #survivor(id: string): string {
    const entry = this.#entries.get(id);
    return entry && 'mergedInto' in entry ? this.#survivor(entry.mergedInto) : id;
  }
}
