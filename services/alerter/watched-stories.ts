import type { PartArticle } from '../../libs/events/index.ts';
import type { State, Table } from '../../libs/state/index.ts';
import { type Head, type Report, reportOf, type WatchedStory } from './story.ts';

/** The articles of the open stories, as they arrive on `story-parts`. */
export class WatchedStories {
  readonly #reports: Table<Report>;
  readonly #firstLanguages: Table<string>;

  constructor(state: State) {
    this.#reports = state.table('reports');
    this.#firstLanguages = state.table('first-languages');
  }

  add(storyId: string, article: PartArticle): void {
    this.#reports.set(`${storyId}/${article.id}`, reportOf(article));
  }

  remove(storyId: string, articleId: string): void {
    const key = `${storyId}/${articleId}`;
    if (this.#reports.has(key)) this.#reports.delete(key);
  }

  drop(storyId: string): void {
    if (this.#firstLanguages.has(storyId)) this.#firstLanguages.delete(storyId);
    for (const [key] of this.#reports.entries({ prefix: `${storyId}/` })) this.#reports.delete(key);
  }

  view(head: Head): WatchedStory {
    let reports: Report[] | undefined;
    return {
      head,
      firstLanguage: this.#firstLanguage(head),
      reports: () => {
        reports ??= [...this.#reports.entries({ prefix: `${head.id}/` })]
          .map(([, report]) => report)
          .sort((a, b) => a.published - b.published);
        return reports;
      },
    };
  }

  /** Of every open story. */
  reportsIn(languages: readonly string[]): Report[] {
    const found = [];
    for (const [, report] of this.#reports.entries()) if (languages.includes(report.lang)) found.push(report);
    return found;
  }

  /** It is settled at first sight, as an article that comes later may have an earlier date. */
  #firstLanguage({ id, languages }: Head): string | undefined {
    const known = this.#firstLanguages.get(id);
    const first = known ?? languages.find((lang) => lang !== 'und');
    if (first && !known) this.#firstLanguages.set(id, first);
    return first;
  }
}
