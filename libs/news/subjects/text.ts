import { type Place, placesIn } from '../../language/names/index.ts';

/** In characters. What an article is about, it says at once. */
const REACH = { title: 300, text: 400 };

/** What is read of an article. */
export interface Readable {
  title: string;
  text: string;
  lang: string;
  source?: string | undefined;
  url?: string | undefined;
  /** Of its feed. */
  country?: string | undefined;
  tags?: string[] | undefined;
}

/** An article's title, and on the next line the start of its text. */
export interface Opening {
  text: string;
  titleEnd: number;
  lang: string;
  places: Place[];
}

export function textOf({ title, text }: Pick<Readable, 'title' | 'text'>): string {
  const from = text.startsWith(title) ? title.length : 0;
  const rest = text.slice(from, from + REACH.text);
  // Half a word could pass for a name.
  const whole = text.length > from + REACH.text ? rest.replace(/ \S{0,30}$/, '') : rest;
  return `${title.slice(0, REACH.title).replaceAll('\n', ' ')}\n${whole}`.toWellFormed();
}

export function openingOf(article: Readable): Opening {
  const text = textOf(article);
  return { text, titleEnd: text.indexOf('\n'), lang: article.lang, places: placesIn(text, article.lang) };
}
