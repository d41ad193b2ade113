import type { BriefedStory, BriefingPart, PartArticle, Quote } from '../../events/index.ts';
import { fold } from '../../language/text/index.ts';
import { forReader, viewOf } from '../view/index.ts';
import { distinct, type Standing } from './standing.ts';

/** The characters of one story's title and quotes, so that ten stories fit on two pages. */
const ROOM = 480;
const LONGEST_TITLE = 200;
const MOST_VALUES = 3;
/** A quote says nothing new if this share of its runs of letters has been shown. */
const REPEATS_FROM = 0.55;
const RUN = 4;

export interface Readership {
  reader: string;
  readers: readonly string[];
  publicUrl: string;
}

const idsOf = (articles: readonly PartArticle[]) => new Set(articles.map(({ id }) => id));

function headlineOf({ id, title, lang, source, url }: PartArticle): Quote {
  return { text: title, lang, articleId: id, source, url };
}

/** Runs of letters, unlike words, need no knowledge of the language. */
function runsOf(text: string): string[] {
  const letters = fold(text).replace(/[^\p{L}\p{N}]+/gu, '');
  return Array.from({ length: Math.max(1, letters.length - RUN + 1) }, (_, at) =>
    letters.slice(at, at + RUN),
  );
}

/** One that is in dispute before one that was revised. Its latest values, of which one is news. */
export function figureOf(
  { story, articles, before, isTold }: Standing,
  reader: string,
): BriefedStory['figure'] {
  const [known, old] = [idsOf(articles), idsOf(isTold ? before : [])];
  const figures = story.figures.flatMap(({ kind, values: all }) => {
    const values = all
      .map(({ reports }) => reports.filter(({ articleId }) => known.has(articleId)))
      .filter((reports) => reports.length > 0)
      .slice(-MOST_VALUES);
    const isNews = values.some((reports) => !reports.some(({ articleId }) => old.has(articleId)));
    if (values.length < 2 || !isNews) return [];
    const shown = values.flatMap(
      (reports) => reports.find(({ lang }) => lang === reader) ?? reports[0] ?? [],
    );
    return { kind, values: shown.map(({ figure, published, ...quote }) => ({ figure, quote })) };
  });
  return figures.find(({ kind }) => kind === 'disputed') ?? figures[0];
}

/** The story's own, unless that was written after the span. */
function titleOf({ story, articles }: Standing, reader: string): Quote {
  const own = forReader(story.title, reader);
  const standIn = articles.findLast(({ lang }) => lang === reader) ?? (articles.at(-1) as PartArticle);
  const title = own && idsOf(articles).has(own.articleId) ? own : headlineOf(standIn);
  if (title.text.length <= LONGEST_TITLE) return title;
  return { ...title, text: `${title.text.slice(0, LONGEST_TITLE).toWellFormed()}…`, translations: undefined };
}

export function entryOf(standing: Standing, part: BriefingPart, readership: Readership): BriefedStory {
  const { story, articles, before, fresh, isTold } = standing;
  const { reader, readers, publicUrl } = readership;
  const { summary, claims } = viewOf(story, reader, { readers });
  const [title, figure] = [titleOf(standing, reader), figureOf(standing, reader)];
  const [old, tellable] = [idsOf(isTold ? before : []), idsOf(isTold ? fresh : articles)];

  // What is in another language will have its translation beside it.
  const sizeOf = ({ text, lang }: Quote) => text.length * (lang === reader ? 1 : 2);
  const shown = new Set<string>();
  let room = ROOM;
  function take(quote: Quote): Quote {
    for (const run of runsOf(quote.text)) shown.add(run);
    room -= sizeOf(quote);
    return quote;
  }
  function takeFirst(quotes: readonly Quote[]): Quote | undefined {
    const found = quotes.find((quote) => {
      if (!tellable.has(quote.articleId) || sizeOf(quote) > room) return false;
      const runs = runsOf(quote.text);
      return runs.filter((run) => shown.has(run)).length < REPEATS_FROM * runs.length;
    });
    return found && take(found);
  }

  take(title);
  if (figure) take((figure.values.at(-1) as { quote: Quote }).quote);
  const news = claims.filter(({ evidence }) => !evidence.some(({ articleId }) => old.has(articleId)));
  const isOurs = ({ lang }: { lang: string }) => readers.includes(lang);
  const attested = news.toSorted((a, b) => b.evidence.length - a.evidence.length);
  const confirmed = attested.filter(({ evidence }) => evidence.length > 1).map(({ lead }) => lead);
  const oursFirst = (quotes: Quote[]) => [...quotes.filter(isOurs), ...quotes];
  const said = [...summary, ...confirmed];
  // Another outlet's headline mostly says the title again, unless the story has moved on.
  const headlines = new Set(articles.map((article) => article.title));
  const telling = said.filter(({ text }) => isTold || !headlines.has(text));
  // A lone new report is the likeliest to be of another event. A story in one language has no claims.
  const lone = claims.length > 0 ? news.map(({ lead }) => lead) : fresh.toReversed().map(headlineOf);
  const first = isTold
    ? takeFirst([...oursFirst(telling), ...oursFirst(lone)])
    : takeFirst([...(isOurs(title) ? telling.filter(isOurs) : oursFirst(telling)), ...said.filter(isOurs)]);
  // Where the readers' side does not tell the event, all that the others say is lacking there.
  const lacking = isOurs(title)
    ? attested.filter(({ isMissing, isInBudget }) => isMissing && isInBudget)
    : [];
  const elsewhere = takeFirst(lacking.map(({ lead }) => lead));
  const second = takeFirst(telling.filter(isOurs));

  const count = (lang: string) => articles.filter((article) => article.lang === lang).length;
  const languages = [...distinct(articles, 'lang')].sort((a, b) => count(b) - count(a));
  const publishers = Math.min(story.publishers, distinct(articles, 'publisher').size);
  return {
    id: story.id,
    part,
    link: `${publicUrl}/stories/${encodeURIComponent(story.id)}`,
    title,
    topic: story.about?.topic,
    updatedAt: (articles.at(-1) as PartArticle).published,
    publishers,
    languages,
    added: {
      publishers: Math.max(0, publishers - distinct(before, 'publisher').size),
      articles: fresh.length,
      languages: languages.filter((lang) => !distinct(before, 'lang').has(lang)),
    },
    quotes: [first, second].filter((quote) => quote !== undefined),
    elsewhere,
    figure,
  };
}
