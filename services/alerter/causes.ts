import type { State, Table } from '../../libs/stream/state/index.ts';

interface Share {
  id: string;
  /** How many articles caused the alert. */
  of: number;
  /** It has since moved away from the others. */
  hasStrayed?: true;
}

/** An article that had a part in an alert. */
export interface Cause {
  /** The alerts that it caused, by their mark as JSON. */
  alerts: Record<string, Share>;
  /** The spared alerts that fired when it was there already, so that it is no news to them. */
  preceded: string[];
  /** Those that have it or had it. It is kept until the last of them is removed. */
  stories: string[];
}

/** `awaited`: a story that merged into this one had it, and this one has not named it yet. */
type Presence = 'here' | 'awaited' | 'left';

/**
 * The articles that caused alerts, and the stories that hold them. The two sides of a move may be heard of in either
 * order, so for a while an article can be in two stories, or in none.
 */
export class Causes {
  readonly #causes: Table<Cause>;
  /** By story and article. */
  readonly #presence: Table<Presence>;
  /** The alerts that have gone to no destination yet, each with the number of its causes. */
  readonly #spared: Table<number>;

  constructor(state: State) {
    this.#causes = state.table('causes');
    this.#presence = state.table('presence');
    this.#spared = state.table('spared');
  }

  get(articleId: string): Cause | undefined {
    return this.#causes.get(articleId);
  }

  /**
   * The alerts that have fired for the story under the marks that are wanted, by their ids. One cause is enough, unless
   * it has strayed: a story is not told by an article that moves into it, so strays count only as most of the causes.
   */
  *heldBy(storyId: string, isWanted: (mark: string) => boolean): Iterable<string> {
    const strays = new Map<string, number>();
    for (const [articleId, presence] of this.#known(storyId)) {
      if (presence === 'left') continue;
      for (const [mark, { id, of, hasStrayed }] of Object.entries(
        (this.#causes.get(articleId) as Cause).alerts,
      )) {
        if (!isWanted(mark)) continue;
        const count = (strays.get(mark + id) ?? 0) + 1;
        strays.set(mark + id, count);
        if (!hasStrayed || count * 2 > of) yield id;
      }
    }
  }

  stray(articleId: string): void {
    const cause = this.#causes.get(articleId);
    if (!cause) return;
    for (const share of Object.values(cause.alerts)) share.hasStrayed = true;
    this.#causes.set(articleId, cause);
  }

  isSpared(alertId: string): boolean {
    return this.#spared.has(alertId);
  }

  /** Makes these articles of the story causes of the alert. To tell one that was spared tells it for all its causes. */
  add(
    storyId: string,
    articleIds: readonly string[],
    mark: string,
    alert: { id: string; isSpared: boolean },
  ): void {
    if (this.isSpared(alert.id) && !alert.isSpared) this.#spared.delete(alert.id);
    for (const articleId of articleIds) {
      const cause = this.#open(storyId, articleId);
      const before = cause.alerts[mark]?.id;
      if (before === alert.id) continue;
      if (before !== undefined) this.#release(before);
      if (alert.isSpared) this.#spared.set(alert.id, (this.#spared.get(alert.id) ?? 0) + 1);
      this.#causes.set(articleId, {
        ...cause,
        alerts: { ...cause.alerts, [mark]: { id: alert.id, of: articleIds.length } },
      });
    }
  }

  notePreceded(storyId: string, articleIds: readonly string[], alertId: string): void {
    for (const articleId of articleIds) {
      const cause = this.#open(storyId, articleId);
      if (!cause.preceded.includes(alertId))
        this.#causes.set(articleId, { ...cause, preceded: [...cause.preceded, alertId] });
    }
  }

  /** Says where an article stands with a story. Nothing is kept of one that had no part in an alert. */
  place(storyId: string, articleId: string, presence: Presence): void {
    const cause = this.#causes.get(articleId);
    if (!cause || this.presenceOf(storyId, articleId) === presence) return;
    this.#presence.set(`${storyId}/${articleId}`, presence);
    if (!cause.stories.includes(storyId))
      this.#causes.set(articleId, { ...cause, stories: [...cause.stories, storyId] });
  }

  presenceOf(storyId: string, articleId: string): Presence | undefined {
    return this.#presence.get(`${storyId}/${articleId}`);
  }

  /** A survivor may be revised before all its new articles have come, so it holds their alerts from now on. */
  handOver(absorbedId: string, survivorId: string): void {
    for (const [articleId, presence] of [...this.#known(absorbedId)]) {
      if (presence !== 'left' && !this.presenceOf(survivorId, articleId))
        this.place(survivorId, articleId, 'awaited');
    }
  }

  forget(storyId: string): void {
    for (const [articleId] of [...this.#known(storyId)]) {
      this.#presence.delete(`${storyId}/${articleId}`);
      const cause = this.#causes.get(articleId) as Cause;
      const stories = cause.stories.filter((id) => id !== storyId);
      if (stories.length > 0) this.#causes.set(articleId, { ...cause, stories });
      else {
        for (const { id } of Object.values(cause.alerts)) this.#release(id);
        this.#causes.delete(articleId);
      }
    }
  }

  *#known(storyId: string): Iterable<[articleId: string, presence: Presence]> {
    for (const [key, presence] of this.#presence.entries({ prefix: `${storyId}/` }))
      yield [key.slice(storyId.length + 1), presence];
  }

  #open(storyId: string, articleId: string): Cause {
    if (!this.#causes.has(articleId)) this.#causes.set(articleId, { alerts: {}, preceded: [], stories: [] });
    if (!this.presenceOf(storyId, articleId)) this.place(storyId, articleId, 'here');
    return this.#causes.get(articleId) as Cause;
  }

  #release(alertId: string): void {
    const count = this.#spared.get(alertId) ?? 0;
    if (count > 1) this.#spared.set(alertId, count - 1);
    else if (count === 1) this.#spared.delete(alertId);
  }
}
