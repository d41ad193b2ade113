import {
  type Article,
  NEWS_TOPICS,
  type PartArticle,
  partKey,
  type StoryPart,
  topics,
  toTime,
} from '../../libs/events/index.ts';
import { hashText } from '../../libs/language/text/index.ts';
import type { Message } from '../../libs/stream/index.ts';
import { DAY } from './measure.ts';
import type { Rig } from './rig.ts';

const DAYS = 30;
const LARGEST = 300;
const RECORDS_AT_ONCE = 2000;
const COUNTRIES = 'US UA RU IL IN GB FR DE CN PS ES IR LB BR JP KR TR IT PL MX CA AU EG SD NG'.split(' ');

/** From 0 to 1, and always the same for the same words. */
const chance = (...words: (string | number)[]) => ((hashText(words.join()) >>> 0) % 1_000_003) / 1_000_003;

/** Below `count`, and the more often the smaller, as names and countries are in the news. */
const skewed = (count: number, share: number) => Math.floor((count + 1) ** share) - 1;

/**
 * Writes the parts of so many stories of the last month, without any stage. Their headlines are the given articles',
 * in turn and over again. Their sizes and subjects are made up: three in four have one article, and a few hundreds.
 */
export async function makeUpStories(
  { runtime, articles, settings, signal }: Rig,
  count: number,
): Promise<void> {
  const records: Message<StoryPart>[] = [];
  const began = Date.now() - DAYS * DAY;
  for (let n = 0, taken = 0; n < count; n++) {
    const published = toTime(began + (n / count) * DAYS * DAY);
    const size = Math.min(LARGEST, Math.floor((1 - chance('size', n)) ** -0.5));
    const own = Array.from({ length: size }, () =>
      partOf(articles[taken % articles.length] as Article, `a${taken++}`, published),
    );
    const id = `s${n}`;
    for (const article of own)
      records.push({ key: partKey(id, 'article', article.id), value: { kind: 'article', article } });
    records.push({ key: partKey(id, 'head'), value: headOf(id, own, settings.languages, count) });
    if (records.length < RECORDS_AT_ONCE && n < count - 1) continue;
    await runtime.publish(topics.storyParts, records.splice(0));
    signal.throwIfAborted();
  }
}

function partOf(
  { title = '', lang = 'en', source, url, country }: Article,
  id: string,
  published: string,
): PartArticle {
  return {
    id,
    title,
    lang,
    source,
    url,
    country,
    published,
    publisher: source ?? id,
    reason: { how: 'opened' },
    backfill: true,
  };
}

function headOf(id: string, articles: PartArticle[], readers: readonly string[], stories: number): StoryPart {
  const quotes = articles
    .slice(0, 3)
    .map(({ id: articleId, title: text, lang }) => ({ text, lang, articleId }));
  const [{ published }] = articles as [PartArticle];
  const languages = [...new Set(articles.map(({ lang }) => lang))];
  const some = (what: string, most: number, of: number) => [
    ...new Set(
      Array.from({ length: 1 + Math.floor(most * chance(what, id)) }, (_, at) =>
        skewed(of, chance(at, what, id)),
      ),
    ),
  ];
  const coverageOf = (lang: string) => {
    const { length } = articles.filter((article) => article.lang === lang);
    return { articles: length, publishers: length, fullTexts: 0, firstPublished: published };
  };
  const about = {
    topic: NEWS_TOPICS[skewed(NEWS_TOPICS.length, chance('topic', id))],
    routine: chance('routine', id) < 0.1,
    countries: some('countries', 2, COUNTRIES.length).map((at) => COUNTRIES[at] as string),
    entities: some('names', 3, stories).map((n) => ({
      id: `~n${n}`,
      name: `Name ${n}`,
      spellings: [`Name ${n}`],
    })),
  };
  const story = {
    ...{
      id,
      revision: 1,
      status: 'open' as const,
      mergedFrom: [],
      about,
      openedAt: published,
      updatedAt: published,
    },
    title: Object.fromEntries(
      readers.flatMap((reader) => quotes.slice(0, 1).map((quote) => [reader, quote])),
    ),
    summary: Object.fromEntries(readers.map((reader) => [reader, quotes])),
    ...{ languages, publishers: articles.length, comparison: { shared: [], only: {} }, figures: [] },
    coverage: Object.fromEntries(languages.map((lang) => [lang, coverageOf(lang)])),
    changes: {
      ...{
        articlesAdded: articles.map((article) => article.id),
        articlesRemoved: [],
        languagesJoined: languages,
      },
      ...{ claimsAdded: [], claimsConfirmed: [], claimsRemoved: [], figuresRevised: [] },
    },
    ...{ trimmed: false, degraded: false, backfill: true },
  };
  return { kind: 'head', story };
}
