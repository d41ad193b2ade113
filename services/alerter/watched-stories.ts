import { articleCount, type PartArticle } from '../../libs/events/index.ts';
import type { State } from '../../libs/stream/state/index.ts';
import { type Head, idsOf, isFresh, type Report, reportOf, type WatchedStory } from './story.ts';

/** Each is keyed by story, and `reports` by article too. */
export function storyTables(state: State) {
  return {
    reports: state.table<Report>('reports'),
    firstLanguages: state.table<string>('first-languages'),
    /** The stories that have ever had a fresh report. It spares reading those of a replay. */
    fresh: state.table<true>('fresh'),
    closed: state.table<true>('closed'),
  };
}

/** The articles of the open stories, as they arrive on `story-parts`, and which stories have closed. */
export class WatchedStories {
  readonly #tables: ReturnType<typeof storyTables>;

  constructor(state: State) {
    this.#tables = storyTables(state);
  }

  /** Tells whether it is a fresh report that has just come. An edit is none, nor is one from another story. */
  add(storyId: string, article: PartArticle, meaning: Report['meaning']): boolean {
    const { reports, fresh, closed } = this.#tables;
    if (closed.has(storyId)) return false;
    const [key, report] = [`${storyId}/${article.id}`, reportOf(article, meaning)];
    const isNew = !reports.has(key) && article.reason.from === undefined;
    reports.set(key, report);
    if (isFresh(report) && !fresh.has(storyId)) fresh.set(storyId, true);
    return isNew && isFresh(report);
  }

  remove(storyId: string, articleId: string): void {
    const key = `${storyId}/${articleId}`;
    if (this.#tables.reports.has(key)) this.#tables.reports.delete(key);
  }

  /** Whether an earlier revision closed it. If that left no mark, it shows in that its articles are gone. */
  hadClosed(head: Head): boolean {
    const { reports, closed } = this.#tables;
    if (closed.has(head.id)) return true;
    const known = () => [...reports.entries({ prefix: `${head.id}/` })].length;
    return head.status === 'closed' && known() < articleCount(head);
  }

  close(storyId: string): void {
    this.forget(storyId);
    this.#tables.closed.set(storyId, true);
  }

  forget(storyId: string): void {
    const { reports, ...others } = this.#tables;
    for (const table of Object.values(others)) if (table.has(storyId)) table.delete(storyId);
    for (const [key] of reports.entries({ prefix: `${storyId}/` })) reports.delete(key);
  }

  view(head: Head): WatchedStory {
    let all: Report[] | undefined;
    let fresh: string[] | undefined;
    const reports = () => {
      all ??= [...this.#tables.reports.entries({ prefix: `${head.id}/` })]
        .map(([, report]) => report)
        .sort((a, b) => a.published - b.published);
      return all;
    };
    return {
      head,
      firstLanguage: this.#firstLanguage(head),
      reports,
      fresh: () => {
        fresh ??= this.#tables.fresh.has(head.id) ? idsOf(reports().filter(isFresh)) : [];
        return fresh;
      },
    };
  }

  /** Of every open story. */
  reportsIn(languages: readonly string[]): Report[] {
    const found = [];
    for (const [, report] of this.#tables.reports.entries())
      if (languages.includes(report.lang)) found.push(report);
    return found;
  }

  /** It is settled at first sight, as an article that comes later may have an earlier date, and anew if it leaves. */
  #firstLanguage({ id, languages }: Head): string | undefined {
    const known = this.#tables.firstLanguages.get(id);
    const first = known && languages.includes(known) ? known : languages.find((lang) => lang !== 'und');
    if (first && first !== known) this.#tables.firstLanguages.set(id, first);
    return first;
  }
}
