import { Failure } from '../../platform/errors/index.ts';
import { addScaled, dot, meanVector, unit } from '../../vectors/dense/index.ts';
import type { Ranker } from './ranking.ts';
import {
  type Bag,
  bagsOfTerms,
  bagsOfWords,
  inverseFrequency,
  sizeOf,
  united,
  type Word,
  type WordVectors,
} from './terms.ts';
import { type Weighting, weighBags } from './weighting.ts';

/** Gives a vector for each sentence, and one for the story as a whole. */
export type Space = (
  ...input: Parameters<Ranker>
) => Promise<{ vectors: Float32Array[]; centroid: Float32Array }>;

/** Rossiello's topic threshold: the share of the highest TF-IDF that a word of the centroid exceeds. */
const TOPIC_THRESHOLD = 0.3;

/** The encoder reads whole sentences, so the centroid is their mean. */
export const encoderSpace: Space = async (sentences, encode) => {
  if (!encode) throw new Failure('`vectors: encoder` needs the model, which is not available');
  const vectors = await encode(sentences);
  return { vectors, centroid: meanVector(vectors) };
};

/** The words with the highest TF-IDF, each sentence being a document, summed by that weight. */
function topicVector(bags: readonly Bag<Word>[]): Float32Array {
  const idf = inverseFrequency(bags);
  const scored = [...united(bags)].map(([word, count]) => ({ ...word, score: count * idf(word) }));
  const highest = scored.reduce((most, { score }) => Math.max(most, score), 0);
  const sum = new Float32Array(scored[0]?.vector.length ?? 0);
  for (const { vector, score } of scored)
    if (score > TOPIC_THRESHOLD * highest) addScaled(sum, vector, score);
  return sum;
}

export function wordSpace(weighting: Weighting, wordVectors: WordVectors): Space {
  return async (sentences) => {
    const bags = await bagsOfWords(bagsOfTerms(sentences), wordVectors);
    const averages = weightedAverages(bags, weighBags(weighting, bags, sentences));
    const vectors = weighting === 'sif' ? withoutCommonDirection(averages) : averages;
    return { vectors, centroid: topicVector(bags) };
  };
}

/** Averages of word vectors share one strong direction, which power iteration finds in a few rounds. */
const POWER_ROUNDS = 50;

/** For each sentence, the average of its word vectors times their weights. */
function weightedAverages(bags: readonly Bag<Word>[], weighted: readonly Bag<Word>[]): Float32Array[] {
  const [anyWord] = bags.find((bag) => bag.size > 0)?.keys() ?? [];
  return bags.map((bag, at) => {
    const sum = new Float32Array(anyWord?.vector.length ?? 0);
    const size = sizeOf(bag);
    for (const [{ vector }, weight] of weighted[at] ?? []) addScaled(sum, vector, weight / size);
    return sum;
  });
}

function firstSingularVector(vectors: readonly Float32Array[]): Float32Array {
  let direction = unit(vectors.reduce((a, b) => (dot(b, b) > dot(a, a) ? b : a), new Float32Array(0)));
  for (let round = 0; round < POWER_ROUNDS; round++) {
    const next = new Float32Array(direction.length);
    for (const vector of vectors) addScaled(next, vector, dot(vector, direction));
    direction = unit(next);
  }
  return direction;
}

/** The second half of SIF: takes from each vector its projection on the first singular vector of all. */
function withoutCommonDirection(vectors: readonly Float32Array[]): Float32Array[] {
  const common = firstSingularVector(vectors);
  return vectors.map((vector) => addScaled(vector.slice(), common, -dot(vector, common)));
}
