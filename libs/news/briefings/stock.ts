import type { Mute, SavedWatch, WholeStory } from '../../events/index.ts';
import {
  asksForRoutine,
  type Context,
  isMuted,
  matcherOf,
  parseQuery,
  searchableOf,
} from '../queries/index.ts';

export interface Wanted {
  since: number;
  until: number;
  watch?: SavedWatch | undefined;
  notLang?: string[];
}

/** Where a briefing finds its stories. Times are in milliseconds. */
export interface Stock {
  /** The last date of any story that had begun by this time. */
  latest(now: number): Promise<number | undefined>;
  /** Those that were under way in the span and are neither routine nor muted, the most publishers first. */
  largest(
    wanted: Wanted,
    limit: number,
  ): Promise<{ items: { id: string; publishers: number }[]; total: number }>;
  whole(id: string): Promise<WholeStory | undefined>;
}

/** For a command, which has no read model. */
export function stockOf(all: readonly WholeStory[], mutes: readonly Mute[], context: Context): Stock {
  const stories = all.filter(({ status }) => status !== 'merged').sort((a, b) => b.publishers - a.publishers);
  const byId = new Map(stories.map((story) => [story.id, story]));
  const searchables = new Map<WholeStory, ReturnType<typeof searchableOf> | undefined>();
  function unlessMuted(story: WholeStory) {
    if (!searchables.has(story)) {
      const searchable = searchableOf(story);
      searchables.set(story, isMuted(searchable, mutes, context.names) ? undefined : searchable);
    }
    return searchables.get(story);
  }

  return {
    async latest(now) {
      const dates = stories.flatMap(({ openedAt, updatedAt }) =>
        Date.parse(openedAt) <= now ? Date.parse(updatedAt) : [],
      );
      return dates.length > 0 ? dates.reduce((a, b) => Math.max(a, b)) : undefined;
    },
    async largest({ since, until, watch, notLang = [] }, limit) {
      const query = watch && parseQuery(watch.query);
      const [matches, takesRoutine] = [query && matcherOf(query, context), query && asksForRoutine(query)];
      const found = stories.filter((story) => {
        if (Date.parse(story.updatedAt) < since || Date.parse(story.openedAt) > until) return false;
        if ((story.about?.routine && !takesRoutine) || story.languages.some((lang) => notLang.includes(lang)))
          return false;
        const searchable = unlessMuted(story);
        return searchable && (!matches || matches(searchable) !== undefined);
      });
      return { items: found.slice(0, limit), total: found.length };
    },
    whole: async (id) => byId.get(id),
  };
}
