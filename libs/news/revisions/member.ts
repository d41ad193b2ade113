import {
  type CompleteArticle,
  type JoinReason,
  packDirection,
  type Quote,
  type StoryArticle,
  unpackVector,
  type Vectors,
} from '../../events/index.ts';
import { type Sentence, sentencesOf } from '../summaries/index.ts';
import type { Member } from './draft.ts';

/** Feeds' teasers run to some sixty words. A text of this many is a report, wherever it came from. */
const FULL_TEXT_WORDS = 100;

/** A report has its news in so many first characters, and every part of every story would else hold a whole text. */
const OPENING = 1200;

/** An article, as it is given to a story. */
export interface Arrival {
  article: CompleteArticle;
  /** Equal for articles of the story that are not independent. */
  publisher: string;
  reason: JoinReason;
  /** Those that grouping it took. */
  vectors?: Vectors;
  /** It was placed without the encoder's vectors. */
  degraded: boolean;
}

export function memberOf({ article, publisher, reason, vectors, degraded }: Arrival): Member {
  const { id, title, lang, source, url, published, country, tags, seen, backfill } = article;
  const sentences: Member['sentences'] = [['', 0]];
  for (const { position, text, words } of sentencesOf(article, publisher))
    sentences[position] = [text, words];
  const words = sentences.slice(1).reduce((sum, [, length]) => sum + length, 0);
  return {
    part: {
      id,
      title,
      lang,
      source,
      url,
      published,
      publisher,
      country,
      tags,
      reason,
      backfill,
      import: article.import,
    },
    sentences,
    meaning: vectors?.headline ? { encoder: vectors.encoder, headline: vectors.headline } : undefined,
    lead: vectors && { encoder: vectors.encoder, direction: packDirection(unpackVector(vectors.lead)) },
    fullText: article.textFrom === 'page' || words >= FULL_TEXT_WORDS,
    seen,
    degraded,
  };
}

/** A member with an edit's content. Its dates stay, and so does a full text if the edit has only a teaser. */
export function corrected(member: Member, edit: CompleteArticle): Member {
  const { part, seen, degraded } = member;
  const { published, backfill, publisher, reason } = part;
  const article = { ...edit, published, seen, backfill, import: part.import };
  const fresh = { ...memberOf({ article, publisher, reason, degraded }), lead: member.lead };
  const keepsText = member.fullText && !fresh.fullText && (edit.textFrom === 'teaser' || !edit.text);
  if (!keepsText) return fresh;
  if (!edit.title) return member;
  const sentences = [...fresh.sentences.slice(0, 1), ...member.sentences.slice(1)];
  return { ...member, part: { ...part, title: edit.title }, sentences, meaning: undefined };
}

export function listed({ part: { id, title, lang, source, url, published } }: Member): StoryArticle {
  return { id, title, lang, source, url, published };
}

/** As many whole sentences of its text as fit. */
export function openingOf({
  sentences: [, ...body],
}: Member): { text: string; isWhole: boolean } | undefined {
  let length = 0;
  const first = body.filter(([text]) => {
    length += text.length;
    return length <= OPENING;
  });
  if (first.length === 0) return undefined;
  return { text: first.map(([text]) => text).join('\n'), isWhole: first.length === body.length };
}

/** An article with neither a title nor a sentence gives its empty title, so that it can still be quoted. */
export function sentencesIn({ part, sentences }: Member): Sentence[] {
  const { id: articleId, lang, publisher } = part;
  const published = Date.parse(part.published);
  return sentences
    .map(([text, words], position) => ({ text, lang, articleId, position, words, published, publisher }))
    .filter(({ text }) => text !== '' || sentences.length === 1);
}

export function quoteOf(text: string, { part: { id, lang, source, url } }: Member): Quote {
  return { text, lang, articleId: id, source, url };
}
