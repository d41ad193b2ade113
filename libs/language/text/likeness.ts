import { hashText } from './hash.ts';
import { isStopWord } from './stop-words.ts';
import { words } from './words.ts';

/** How much of a text is read, in characters, and how many of its words are kept. */
const TEXT_REACH = 600;
const MOST_WORDS = 40;
/** A word's first letters stand for all its forms. */
const STEM_LENGTH = 5;
/** With fewer words than this on either side, nothing can be told. */
const FEWEST_WORDS = 3;
/** Two texts are unrelated if the shorter has at most this share of its words in the other. */
const UNRELATED = 0.25;

/** What is kept of an article, to tell an edit of it from other news that comes under the same id or link. */
export interface Likeness {
  /** Sixteen bits for each of its first words, in base64. Part of the store's format. */
  words: string;
  source?: string | undefined;
  /** In milliseconds. Absent if it came without a date. */
  date?: number | undefined;
}

interface Described {
  title?: string | undefined;
  text?: string | undefined;
  /** Without it, words that say little count too, so more is taken for an edit. */
  lang?: string | undefined;
  source?: string | undefined;
}

export function likenessOf(
  { title = '', text = '', lang = 'und', source }: Described,
  date?: number,
): Likeness {
  const telling = words(`${title}\n${text.slice(0, TEXT_REACH)}`, lang).filter(
    (word) => !isStopWord(word, lang),
  );
  const hashes = new Set(telling.map((word) => hashText(word.slice(0, STEM_LENGTH)) >>> 16));
  const kept = Uint16Array.from([...hashes].slice(0, MOST_WORDS));
  return { words: Buffer.from(kept.buffer).toString('base64'), source, date };
}

/** Whether the words are unrelated, and the date or the source differs too. In doubt, it is an edit. */
export function isAnotherArticle(known: Likeness, now: Likeness): boolean {
  const differ = <T>(a: T | undefined, b: T | undefined) => a !== undefined && b !== undefined && a !== b;
  if (!differ(known.date, now.date) && !differ(known.source, now.source)) return false;
  const [a, b] = [wordsIn(known), wordsIn(now)];
  const fewest = Math.min(a.size, b.size);
  return fewest >= FEWEST_WORDS && [...a].filter((word) => b.has(word)).length <= UNRELATED * fewest;
}

function wordsIn({ words: packed }: Likeness): Set<number> {
  return new Set(new Uint16Array(new Uint8Array(Buffer.from(packed, 'base64')).buffer));
}
