import type { Membership } from './membership.ts';
import type { Bounds, Story } from './open/index.ts';
import type { Progress } from './progress.ts';

/** A story far behind the clock, which may be standing still, closes after so many articles have passed it by. */
const LATE_PATIENCE = 20_000;
/**
 * How many stories close, and how many blocks of the index go, at one article. After a leap in time all are due at
 * once, and no commit could hold them: what a sweep leaves goes a little with each article.
 */
const AT_ONCE = { sweep: { stories: 5000, blocks: 8 }, later: { stories: 32, blocks: 1 } };
/** Making room frees this part of the limit more than it must, so that it need not be done for each article. */
const SLACK = { share: 1 / 256, most: 16 };
/** Small stories close first, but each has time to grow while this part of the limit arrives. */
const GRACE = 1 / 4;

/** Closes the stories that have fallen quiet, and those that there is no room for. */
export class Closing {
  readonly #membership: Membership;
  readonly #progress: Progress;
  readonly #bounds: Bounds;

  constructor(membership: Membership, progress: Progress, bounds: Bounds) {
    this.#membership = membership;
    this.#progress = progress;
    this.#bounds = bounds;
  }

  /** To be called before each new article is placed. */
  beforeArticle(isSweep: boolean): void {
    if (this.#progress.isClosing) this.#closeQuiet(AT_ONCE.later);
    else if (isSweep) this.#closeQuiet(AT_ONCE.sweep);
    if (this.#membership.stories.counts.articles >= this.#bounds.maxOpenArticles) this.#makeRoom();
  }

  #closeQuiet({ stories: most, blocks }: typeof AT_ONCE.sweep): void {
    const { stories } = this.#membership;
    const quietSince = this.#progress.closingTime - this.#bounds.closeAfter;
    const late = stories.quietest('late', most, this.#progress.articles - LATE_PATIENCE);
    const quiet = new Set([
      ...stories.quietest('small', most, quietSince),
      ...stories.quietest('large', most, quietSince),
      ...late.filter(({ last }) => last <= quietSince),
    ]);
    const oldestFirst = [...quiet].sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1));
    for (const story of oldestFirst.slice(0, most)) this.#membership.close(story);
    stories.expire(quietSince, blocks);
    this.#progress.isClosing = quiet.size >= most;
  }

  #makeRoom(): void {
    const { stories } = this.#membership;
    const { maxOpenArticles: limit } = this.#bounds;
    const wanted = limit - 1 - Math.min(SLACK.most, Math.floor(limit * SLACK.share));
    const most = Math.min(AT_ONCE.later.stories, stories.counts.articles - wanted);
    const small = stories.quietest('small', most);
    const hadItsTime = ({ grewAfter }: Story) => this.#progress.articles - grewAfter >= limit * GRACE;
    const ready = small.filter(hadItsTime);
    const others = ready.length < most ? [...stories.quietest('large', most), ...small] : [];
    for (const story of new Set([...ready, ...others])) {
      if (stories.counts.articles > wanted) this.#membership.close(story, true);
    }
  }
}
