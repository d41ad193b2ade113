import { z } from 'zod';
import { fold, hashText } from '../../language/text/index.ts';

/** With these, under one word in a hundred is wrongly taken to be in a set. */
const BITS_A_WORD = 11;
const PROBES = 6;

export const lexiconSchema = z
  .object({
    ordinary: z.base64().describe('Words that are no names, even with a capital.'),
    given: z.base64().describe("Words that begin people's names."),
  })
  .describe('Bloom filters.');

export type PackedLexicon = z.infer<typeof lexiconSchema>;

/** What is known of words, to tell names from the rest. */
export interface Lexicon {
  isOrdinary(word: string): boolean;
  isGiven(word: string): boolean;
}

export function lexiconOf({ ordinary, given }: PackedLexicon): Lexicon {
  return { isOrdinary: testOf(ordinary), isGiven: testOf(given) };
}

export function packWords(words: readonly string[]): string {
  const filter = Buffer.alloc(Math.ceil(((words.length + 1) * BITS_A_WORD) / 8));
  for (const word of words)
    for (const bit of bitsOf(word, filter.length)) (filter[bit >> 3] as number) |= 1 << (bit & 7);
  return filter.toString('base64');
}

function testOf(packed: string): (word: string) => boolean {
  const filter = Buffer.from(packed, 'base64');
  return (word) => bitsOf(word, filter.length).every((bit) => (filter[bit >> 3] ?? 0) & (1 << (bit & 7)));
}

function bitsOf(word: string, bytes: number): number[] {
  const folded = fold(word);
  const [first, stride] = [hashText(folded) >>> 0, hashText(`${folded} `) >>> 0];
  const bits: number[] = [];
  for (let probe = 0; probe < PROBES; probe++) bits.push((first + probe * stride) % (8 * bytes));
  return bits;
}
