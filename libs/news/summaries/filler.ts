import { countWords } from '../../language/text/index.ts';
import { formOf } from './form.ts';
import { chanceOf, type Evidence, oddsOf, type SummaryParameters } from './parameters.ts';
import type { Sentence } from './sentence.ts';

type Line = Pick<Sentence, 'text' | 'lang' | 'position'> & { words?: number };

export function fillerEvidence(line: Line, vector: Float32Array | undefined): Evidence {
  const features = formOf({ ...line, words: line.words ?? countWords(line.text, line.lang) });
  return { features, byMeaning: vector !== undefined, vector };
}

/** The probability that a line states nothing. `vector` is the encoder's for the whole line, for `facts`. */
export function fillerChance(
  line: Line,
  vector: Float32Array | undefined,
  { filler }: SummaryParameters,
): number {
  return chanceOf(oddsOf(filler, fillerEvidence(line, vector)));
}
