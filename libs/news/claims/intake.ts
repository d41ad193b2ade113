import { type ComparedArticle, type ComparerOptions, sideOf, type VectorOf } from './article.ts';
import type { ComparedStory, Tables } from './compared-story.ts';
import { isReadWhole, matchedText, type Reading, readArticle } from './reading.ts';
import type { Origin } from './statement.ts';

/** Past this many statements, only an article's first is read, so that its cost stops growing with the story. */
const MOST_STATEMENTS = 15_000;

type Reader = Pick<ComparerOptions, 'by' | 'readAs'>;

/** What has happened to a story since it was last compared. */
export interface Update {
  /** Added, edited, or now encoded. */
  changed: readonly ComparedArticle[];
  removed: readonly string[];
  /** It must know the texts of earlier articles too. */
  vectorOf: VectorOf;
  /** The vectors or the parameters are not those that it was last compared with, so all is matched again. */
  anew?: boolean | undefined;
  /** The languages in which the story has text that is yet to be given, since it waits for its vectors. */
  waiting?: readonly string[];
  /** Called now and then in a long comparison. */
  progress?: (() => void) | undefined;
}

/** Brings the story's articles and statements up to date. A sentence that an edit kept keeps its claim. */
export function takeIn(story: ComparedStory, tables: Tables, update: Update, options: Reader): void {
  const lostBefore = story.head.nextId - story.statements.size;
  for (const id of update.removed) {
    for (const statement of story.byArticle.get(id) ?? []) story.delete(statement);
    story.setOrigin(id, undefined);
    tables.origins.delete(story.key(id));
  }
  for (const article of update.changed) {
    const former = story.byArticle.get(article.id) ?? [];
    const isFull = story.statements.size - former.length >= MOST_STATEMENTS;
    const readings = readArticle(article, options.readAs);
    const read = isFull ? readings.slice(0, Math.max(1, former.length)) : readings;
    const origin = originOf(article, options, read.length === readings.length);
    story.setOrigin(origin.id, origin);
    tables.origins.set(story.key(origin.id), origin);
    const encoded = read.every((reading) => update.vectorOf(matchedText(reading)));
    replaceStatements(story, origin, read, encoded);
  }
  if (story.head.nextId - story.statements.size > lostBefore) forgetBrokenLinks(story);
}

/** In lines, with the headline. Only one labelled teaser in seventy has more. */
const LONGEST_TEASER = 5;

function originOf(article: ComparedArticle, { by }: Reader, allRead: boolean): Origin {
  const { id, lang, source, url, published, publisher, stray, strayOdds, fullText } = article;
  const whole = allRead && isReadWhole(article);
  return {
    id,
    lang,
    source,
    url,
    published,
    publisher,
    stray,
    strayOdds,
    fullText,
    side: sideOf(article, by),
    whole,
    long: article.sentences.length > LONGEST_TEASER || undefined,
  };
}

function replaceStatements(
  story: ComparedStory,
  origin: Origin,
  readings: Reading[],
  encoded: boolean,
): void {
  const unread = new Map(readings.map((reading) => [reading.text, reading]));
  const claims = new Map<string, string | undefined>();
  for (const statement of story.byArticle.get(origin.id) ?? []) {
    const { record } = statement;
    const reading = unread.get(record.text);
    const isOnSameSide = statement.origin.lang === origin.lang && statement.origin.side === origin.side;
    const isReadAlike = reading?.figures === record.figures;
    if (isReadAlike && isOnSameSide && encoded === record.encoded) {
      Object.assign(record, reading);
      statement.origin = origin;
      story.touch(statement);
      unread.delete(record.text);
    } else {
      if (isOnSameSide) claims.set(record.text, record.claim);
      story.delete(statement);
    }
  }
  for (const reading of unread.values()) {
    const claim = claims.get(reading.text);
    story.add({ ...reading, id: story.head.nextId++, articleId: origin.id, encoded, claim });
  }
}

/** A statement whose match is gone is matched anew. */
function forgetBrokenLinks(story: ComparedStory): void {
  const isLost = (id: number) => !story.statements.has(id);
  for (const statement of story.statements.values()) {
    if (statement.record.matches?.some(({ id }) => isLost(id))) story.unmatch(statement);
  }
}
