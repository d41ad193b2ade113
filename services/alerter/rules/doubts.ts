import { closeness, type Direction } from '../../../libs/news/stories/index.ts';
import { groupsOf } from '../../../libs/platform/collections/index.ts';
import type { State, Table } from '../../../libs/stream/state/index.ts';
import { directionOf } from '../../../libs/vectors/projection/index.ts';
import { markOf, type Occasion } from '../alert.ts';
import type { FiredRules } from '../fired-rules.ts';
import type { Report, WatchedStory } from '../story.ts';
import type { NearStories } from './near-stories.ts';
import type { Rule } from './settings.ts';

/** A rule that asks for fewer publishers wants the first word, sure or not. */
const CONFIRMED = 3;
/** With so many publishers beyond its bar, a story is news whatever else it may be. */
const BEYOND_DOUBT = 3;
/** Joins below this probability made most of the alerts that mixed events. See docs/quality.md for these four. */
const SURE = 0.6;
/** Within a language, a theme's words also join comment. A rule that takes all news can afford to lose some to this. */
const SURE_OF_ALL_NEWS = 0.8;
/** The cosine of two stories' leads. Without a country and a name in common, it finds only like events. */
const TWIN = 0.65;
const TWIN_WITHIN = 24 * 3_600_000;

/** A story as it was when it was let through. */
interface Likeness {
  time: number;
  country: string | undefined;
  entities: string[];
  /** Its direction, in base64. */
  lead: string;
  space: string;
}

/**
 * Holds back a `new-story` alert that may be false or a repeat. The story is looked at again with each revision, so
 * that one which grows is only later.
 */
export class Doubts {
  readonly #near: NearStories;
  readonly #fired: FiredRules;
  readonly #stored: Table<Likeness>;
  /** Those of open stories. */
  readonly #passed = new Map<string, Likeness>();
  /** Each revision may be asked about for many watches. */
  readonly #looks = new WeakMap<WatchedStory, { own: Likeness | undefined; twins: string[] }>();

  constructor(state: State, near: NearStories, fired: FiredRules) {
    this.#near = near;
    this.#fired = fired;
    this.#stored = state.table('likenesses');
    for (const [storyId, likeness] of this.#stored.entries()) this.#passed.set(storyId, likeness);
  }

  letsThrough(rule: Rule, story: WatchedStory, { isBackfill, matched }: Occasion): boolean {
    if (rule.on !== 'new-story' || !rule.holdBack || rule.minPublishers < CONFIRMED) return true;
    const { id, publishers } = story.head;
    const isInDoubt = publishers < rule.minPublishers + BEYOND_DOUBT;
    const sure = matched || rule.about ? SURE : SURE_OF_ALL_NEWS;
    if (publishers < CONFIRMED + BEYOND_DOUBT && surePublishers(story.reports(), sure) < CONFIRMED)
      return false;

    const { own, twins } = this.#look(story);
    const wasTold = (twin: string) => {
      const alert = this.#fired.alertOf(twin, markOf(rule, {})[0]);
      // What no destination got cannot be repeated to one.
      return alert !== undefined && (isBackfill || !alert.isSpared);
    };
    if (isInDoubt && twins.some(wasTold)) return false;
    if (own && !this.#passed.has(id)) this.#keep(id, own);
    return true;
  }

  /** For a story that has ended. The one that it merged into stands for it, unless that has alerted itself. */
  forget(storyId: string, mergedInto?: string): void {
    const likeness = this.#passed.get(storyId);
    if (!likeness) return;
    this.#passed.delete(storyId);
    this.#stored.delete(storyId);
    if (mergedInto && !this.#passed.has(mergedInto)) this.#keep(mergedInto, likeness);
  }

  #keep(storyId: string, likeness: Likeness): void {
    this.#passed.set(storyId, likeness);
    this.#stored.set(storyId, likeness);
  }

  #look(story: WatchedStory) {
    const known = this.#looks.get(story);
    if (known) return known;
    const { id, about, updatedAt } = story.head;
    const lead = about?.entities.length ? this.#near.leadOf(story.reports()) : undefined;
    const own = lead && {
      time: Date.parse(updatedAt),
      country: about?.countries[0],
      entities: about?.entities.map((entity) => entity.id) ?? [],
      lead: Buffer.from(lead.values).toString('base64'),
      space: this.#near.spaceName,
    };
    const twins = [...this.#passed].filter(([other, theirs]) => own && other !== id && areTwins(own, theirs));
    const look = { own, twins: twins.map(([other]) => other) };
    this.#looks.set(story, look);
    return look;
  }
}

function areTwins(a: Likeness, b: Likeness): boolean {
  if (a.country !== b.country || a.space !== b.space || Math.abs(a.time - b.time) > TWIN_WITHIN) return false;
  const leadOf = ({ lead }: Likeness): Direction => directionOf(new Int8Array(Buffer.from(lead, 'base64')));
  return a.entities.some((id) => b.entities.includes(id)) && closeness(leadOf(a), leadOf(b)) >= TWIN;
}

/** The most publishers whose articles hang together by sure joins. */
function surePublishers(reports: readonly Report[], withinLanguage: number): number {
  const byId = new Map(reports.map((report) => [report.id, report]));
  const groupOf = (report: Report): string => {
    let at: Report | undefined = report;
    // Moves can make a circle of these.
    for (let steps = 0; at?.join && steps < reports.length; steps++) {
      const nearest = byId.get(at.join.nearest);
      if (at.join.probability < (nearest?.lang === at.lang ? withinLanguage : SURE)) return at.id;
      at = nearest;
    }
    return '';
  };
  return Math.max(
    0,
    ...groupsOf(reports, groupOf).map((group) => new Set(group.map(({ publisher }) => publisher)).size),
  );
}
