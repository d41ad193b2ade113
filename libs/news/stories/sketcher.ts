import type { CompleteArticle, Reading, Vectors } from '../../events/index.ts';
import { filedCells } from './cells.ts';
import type { Frequencies } from './frequencies.ts';
import { HASH_BITS, hashOf } from './hash.ts';
import { outletOf } from './outlet.ts';
import { contentsOf, passagesOf, unpackContents } from './reading.ts';
import { OF_NO_KIND, type Sketch } from './sketch.ts';
import type { Space } from './space.ts';
import { keyOf } from './sparse.ts';
import type { TermView } from './terms.ts';

const DAY = 86_400_000;
/** Boilerplate is looked for in this many sentences at the start of a text. */
const SENTENCES = 4;
/** A rough cut is enough here: it only has to fall alike in texts that are alike. */
const SENTENCE_END = /(?<=[.!?؟।]\s|[。！？\n])/u;

export interface Sketchable {
  article: CompleteArticle;
  vectors?: Vectors | undefined;
  /** Its date, in event time. */
  time: number;
}

export function makeSketch(
  { article, vectors, time }: Sketchable,
  serial: number,
  frequencies: Frequencies,
  space: Space | undefined,
  reading?: Reading,
): Sketch {
  const { lang } = article;
  const outlet = outletOf(article);
  const { title, start } = passagesOf(article);

  // What an outlet has said word for word in another open article says nothing of this one.
  const parts = start ? start.split(SENTENCE_END) : [];
  const sentences = parts.slice(0, SENTENCES).map((part) => sentenceHash(outlet.name, part));
  const text = parts.filter((_, i) => !frequencies.hasSentence(sentences[i] ?? -1)).join('');
  const hasText = text.length * 2 > start.length;

  const { counts, marks } =
    reading && text === start ? unpackContents(reading) : contentsOf(title, text, lang);
  const weigh = (view: TermView) => frequencies.weigh(counts[view], view, lang);
  const { gist, lead, kinds = OF_NO_KIND } = (vectors && space?.place(vectors, lang)) ?? {};
  const days = [time - DAY / 2, time + DAY / 2].map((near) => hashOf(String(new Date(near).getUTCDate())));
  return {
    serial,
    articleId: article.id,
    lang,
    time,
    outlet,
    hasText,
    dated: counts.numbers.some((entry) => days.includes(keyOf(entry))),
    latin: title.replace(/\P{sc=Latin}+/gu, '').length * 2 > title.length,
    sentences,
    terms: {
      words: weigh('words'),
      grams: weigh('grams'),
      names: weigh('names'),
      numbers: weigh('numbers'),
    },
    cells: gist ? filedCells(gist.values) : new Uint16Array(),
    gist,
    lead,
    kinds,
    marks,
  };
}

/** Twice as long as a term's, since there is no weighing to make up for a collision. */
function sentenceHash(outlet: string, sentence: string): number {
  return hashOf(outlet + sentence.trim()) * 2 ** HASH_BITS + hashOf(sentence.trim() + outlet);
}
