import { type Claim, partKey, storyEvent, topics, toTime } from '../../libs/events/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';

const CHANGES = [
  ...['articlesAdded', 'articlesRemoved', 'languagesJoined'],
  ...['claimsAdded', 'claimsConfirmed', 'claimsRemoved', 'figuresRevised'],
];

export const hoursAgo = (hours: number) => toTime(Date.now() - hours * 3_600_000);

export function quoteOf({ id, title, lang, source, url }: any) {
  return { text: title, lang, articleId: id, source, url };
}

/** Writes stories to the topics as the summarizer would, so that a test decides what each of them holds. */
export class StoryWriter {
  readonly #runtime: Runtime;
  readonly #stories = new Map<string, any>();
  #count = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** A revision that adds these articles, each a title or some fields, and overrides those of the story. */
  async write(id: string, given: (string | object)[], { claims = [], ...fields }: any = {}) {
    const before = this.#stories.get(id);
    const added = given.map((each) => this.#article(typeof each === 'string' ? { title: each } : each));
    const articles = [...(before?.articles ?? []), ...added];
    const languages = [...new Set<string>(articles.map(({ lang }) => lang))];
    const dates = articles.map(({ published }) => published).sort();
    const coverageOf = (own: any[]) => ({
      articles: own.length,
      publishers: own.length,
      fullTexts: 0,
      firstPublished: own[0].published,
    });
    const head = {
      ...{
        id,
        status: 'open',
        mergedFrom: [],
        trimmed: false,
        degraded: false,
        backfill: false,
        figures: [],
      },
      title: { en: quoteOf(articles[0]) },
      summary: { en: [quoteOf(articles[0])] },
      comparison: { shared: [], only: {} },
      ...before?.head,
      revision: (before?.head.revision ?? 0) + 1,
      openedAt: dates[0],
      updatedAt: dates.at(-1),
      languages,
      publishers: articles.length,
      coverage: Object.fromEntries(
        languages.map((lang) => [lang, coverageOf(articles.filter((article) => article.lang === lang))]),
      ),
      changes: {
        ...Object.fromEntries(CHANGES.map((name) => [name, []])),
        articlesAdded: added.map((article) => article.id),
        languagesJoined: languages.filter((lang) => !before?.head.languages.includes(lang)),
      },
      ...fields,
    };
    this.#stories.set(id, { head, articles });
    await this.#runtime.publish(topics.storyParts, [
      ...added.map((article) => ({
        key: partKey(id, 'article', article.id),
        value: { kind: 'article', article },
      })),
      ...claims.map((claim: Claim) => ({
        key: partKey(id, 'claim', claim.id),
        value: { kind: 'claim', claim },
      })),
      { key: partKey(id, 'head'), value: { kind: 'head', story: head } },
    ]);
    const event = storyEvent({ ...head, articles, claims }, Date.now());
    await this.#runtime.publish(topics.summaries, [{ key: id, value: event }]);
    return event;
  }

  async merge(absorbed: string, survivor: string): Promise<void> {
    const { head, articles } = this.#stories.get(absorbed);
    await this.write(absorbed, [], { status: 'merged', mergedInto: survivor });
    await this.write(survivor, articles, { mergedFrom: [absorbed, ...head.mergedFrom] });
  }

  /** As when its time is up. */
  async expire(id: string): Promise<void> {
    const keys = this.#stories.get(id).articles.map((article: any) => partKey(id, 'article', article.id));
    const nulls = [...keys, partKey(id, 'head')].map((key) => ({ key, value: null }));
    await this.#runtime.publish(topics.storyParts, nulls);
  }

  async alert(storyId: string, on: string): Promise<void> {
    const { title, languages, publishers } = this.#stories.get(storyId).head;
    const about = { storyId, title: title.en.text, quote: title.en, languages, publishers };
    const data = { ...about, rule: on, on, reason: `It is a case of ${on}.`, link: '/', backfill: false };
    const envelope = storyEvent({ id: storyId, revision: ++this.#count } as any, Date.now());
    const value: any = { ...envelope, id: `alert-${this.#count}`, type: 'crosswire.alert.fired', data };
    await this.#runtime.publish(topics.alerts, [{ key: storyId, value }]);
  }

  /** As when a stage could not handle a record. */
  async setAside(fields: object = {}): Promise<void> {
    const origin = { topic: 'articles', partition: 0, offset: String(++this.#count) };
    const record = { origin, key: null, value: '{}', truncated: false, resendable: true };
    const value = { stage: 'embed', cause: 'it hung the stage', time: hoursAgo(1), ...record, ...fields };
    await this.#runtime.publish(topics.deadLetters, [{ key: origin.offset, value }]);
  }

  #article(fields: object): any {
    const id = `a${++this.#count}`;
    const outlet = { source: `Outlet ${this.#count}`, publisher: id, url: `https://example.org/${id}` };
    return {
      id,
      lang: 'en',
      ...outlet,
      published: hoursAgo(1),
      reason: { how: 'joined' },
      backfill: false,
      ...fields,
    };
  }
}
