import type { CompleteArticle, Reading } from '../../events/index.ts';
import { aliasesOf } from './aliases.ts';
import { likenessOfArticle } from './known-ids.ts';
import { MARKS, type Marks, marksOf } from './marks.ts';
import type { Entries } from './sparse.ts';
import { countTerms, TERM_VIEWS, type TermView, WORDS_REACH } from './terms.ts';

/** Raise it with any change to what a reading holds. The clusterer passes over one of another version. */
const READING_VERSION = 1;
/** How much of an untitled article stands in for its title, in characters. */
const UNTITLED_REACH = 150;

/** What a title and a text say, whatever other articles do. */
export interface Contents {
  /** Each term with how often it occurs. */
  counts: Record<TermView, Entries>;
  marks: Marks;
}

/** The parts of an article that are read. */
export function passagesOf({ title, text }: CompleteArticle): { title: string; start: string } {
  return {
    title: title || text.slice(0, UNTITLED_REACH),
    start: text.slice(title ? 0 : UNTITLED_REACH, WORDS_REACH),
  };
}

export function contentsOf(title: string, text: string, lang: string): Contents {
  return { counts: countTerms(title, text, lang), marks: marksOf(title, text, lang) };
}

/** The clusterer's work on an article that needs no other article, so that any machine can do it beforehand. */
export function readArticle(article: CompleteArticle): Reading {
  const { title, start } = passagesOf(article);
  return {
    version: READING_VERSION,
    contents: packContents(contentsOf(title, start, article.lang)),
    likeness: likenessOfArticle(article).words,
    aliases: aliasesOf(article),
  };
}

export function currentReading(article: CompleteArticle, given: Reading | undefined): Reading {
  return given?.version === READING_VERSION ? given : readArticle(article);
}

/** Each list after its length. */
function packContents({ counts, marks }: Contents): string {
  const lists = [...TERM_VIEWS.map((view) => counts[view]), ...MARKS.map((mark) => marks[mark])];
  const packed = new Int32Array(lists.reduce((sum, { length }) => sum + 1 + length, 0));
  let at = 0;
  for (const list of lists) {
    packed[at] = list.length;
    packed.set(list, at + 1);
    at += 1 + list.length;
  }
  return Buffer.from(packed.buffer).toString('base64');
}

export function unpackContents({ contents }: Reading): Contents {
  const packed = new Int32Array(new Uint8Array(Buffer.from(contents, 'base64')).buffer);
  let at = 0;
  const next = () => {
    const start = at + 1;
    at = start + (packed[at] as number);
    return packed.subarray(start, at);
  };
  return {
    counts: { words: next(), grams: next(), names: next(), numbers: next() },
    marks: { countries: [...next()], towns: [...next()], names: [...next()], quantities: [...next()] },
  };
}
