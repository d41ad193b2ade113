import type { Encoder } from '../encoder/index.ts';
import { type CompleteArticle, packVector, type Vectors } from '../events/index.ts';
import { splitSentences } from '../text/index.ts';

/** How much of an article's text goes into its vectors. The encoder reads about as much. */
export const LEAD_LENGTH = 600;

type Encodable = Pick<CompleteArticle, 'title' | 'text' | 'lang'>;

const ENDS_A_SENTENCE = /\p{Sentence_Terminal}$/u;

/** What stands for an article: its title, and its title with the start of its text where that says more. */
export function textsToEncode({ title, text, lang }: Encodable): [title: string, lead?: string] {
  const start = text.slice(0, LEAD_LENGTH).toWellFormed();
  const heading = title || (splitSentences(start, lang)[0] ?? start);
  if (start === '' || start === heading) return [heading];
  if (start.startsWith(heading)) return [heading, start];
  return [heading, `${heading}${ENDS_A_SENTENCE.test(heading) ? '' : '.'} ${start}`];
}

/** The vectors of each article, in order. */
export async function encodeArticles(encoder: Encoder, articles: readonly Encodable[]): Promise<Vectors[]> {
  const texts = articles.map(textsToEncode);
  const packed = (await encoder.encode(texts.flat() as string[])).map(packVector);
  let end = 0;
  return texts.map(({ length }) => {
    end += length;
    const [title = '', lead] = packed.slice(end - length, end);
    return { encoder: encoder.name, title, ...(lead && { lead }) };
  });
}
