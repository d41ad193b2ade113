import { type CompleteArticle, packDirection, packVector, type Vectors } from '../../events/index.ts';

/** In letters. Encoding takes time by length, and a longer lead told stories apart no better. */
const LEAD_LENGTH = 280;
/** A character of these scripts takes about as many tokens as two and a half letters do. */
const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const DENSE_WEIGHT = 2.5;
const ENDS_A_SENTENCE = /\p{Sentence_Terminal}$/u;
const CUT_WORD = / \S{0,19}$/;

interface Encoder {
  name: string;
  encode(texts: readonly string[], options?: { purpose: 'stories' }): Promise<Float32Array[]>;
}

type Encodable = Pick<CompleteArticle, 'title' | 'text'>;

/** What stands for an article: its whole title, and as much of the start of its text as there is room for. */
export function leadOf({ title, text }: Encodable): string {
  if (text === '') return title;
  const heading = text.startsWith(title) ? '' : `${title}${ENDS_A_SENTENCE.test(title) ? '' : '.'} `;
  const lead = shortened(heading + text.slice(0, 2 * LEAD_LENGTH + 2));
  return lead.length > heading.length && lead.length > title.length ? lead : title;
}

function shortened(text: string): string {
  let weight = 0;
  let end = 0;
  for (const character of text) {
    weight += DENSE_SCRIPT.test(character) ? DENSE_WEIGHT : 1;
    if (weight > LEAD_LENGTH) return text.slice(0, end).replace(CUT_WORD, '');
    end += character.length;
  }
  return text;
}

/** The vector of each article's lead, in order, and with `withTitles` that of its title, for search and alerts. */
export async function encodeArticles(
  encoder: Encoder,
  articles: readonly Encodable[],
  withTitles = false,
): Promise<Vectors[]> {
  const titles = withTitles ? articles.flatMap(({ title }) => title || []) : [];
  const [leads, ofTitles] = await Promise.all([
    encoder.encode(articles.map(leadOf), { purpose: 'stories' }),
    titles.length > 0 ? encoder.encode(titles) : [],
  ]);
  const headlines = new Map(ofTitles.map((vector, index) => [titles[index], packDirection(vector)]));
  return articles.map(({ title }, index) => ({
    encoder: encoder.name,
    lead: packVector(leads[index] as Float32Array),
    headline: headlines.get(title),
  }));
}
