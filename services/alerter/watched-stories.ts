import { articleCount } from '../../libs/events/index.ts';
import { type Searchable, searchableOf } from '../../libs/news/queries/index.ts';
import type { State } from '../../libs/stream/state/index.ts';
import {
  type Head,
  idsOf,
  isFresh,
  type LastHead,
  lastHeadOf,
  type Report,
  type WatchedStory,
} from './story.ts';

/** Each is keyed by story, and `reports` by article too. */
export function storyTables(state: State) {
  return {
    reports: state.table<Report>('reports'),
    heads: state.table<LastHead>('heads'),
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

  /** Tells whether it has just come, which an edit has not. */
  add(storyId: string, report: Report, time: number): boolean {
    const { reports, fresh, closed } = this.#tables;
    if (closed.has(storyId)) return false;
    const key = `${storyId}/${report.id}`;
    const known = reports.get(key);
    reports.set(key, { ...report, came: known ? (known.came ?? 0) : time });
    if (isFresh(report) && !fresh.has(storyId)) fresh.set(storyId, true);
    return !known;
  }

  has(storyId: string): boolean {
    return [...this.#tables.reports.entries({ prefix: `${storyId}/`, limit: 1 })].length > 0;
  }

  lastHead(storyId: string): LastHead | undefined {
    return this.#tables.heads.get(storyId);
  }

  keepHead(head: Head): void {
    this.#tables.heads.set(head.id, lastHeadOf(head));
  }

  /** Oldest first. */
  reportsOf(storyId: string): Report[] {
    return [...this.#tables.reports.entries({ prefix: `${storyId}/` })]
      .map(([, report]) => report)
      .sort((a, b) => a.published - b.published);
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
    let searched: Searchable | undefined;
    const reports = () => (all ??= this.reportsOf(head.id));
    return {
      head,
      firstLanguage: this.#firstLanguage(head),
      reports,
      searchable: () => (searched ??= searchableOf({ ...head, articles: reports() })),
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
