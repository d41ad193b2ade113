import { dot } from '../../vectors/dense/index.ts';
import type { Sentence } from './method.ts';
import type { SummaryParameters } from './parameters.ts';

/** The probability that a line states nothing. `vector` is the encoder's for the whole line, for `facts`. */
export function fillerChance(
  _line: Pick<Sentence, 'text' | 'lang' | 'position'>,
  vector: Float32Array | undefined,
  { filler: { bias, probe } }: SummaryParameters,
): number {
  const odds = bias + (probe && vector ? dot(vector, Float32Array.from(probe)) : 0);
  return 1 / (1 + Math.exp(-odds));
}
