import { Failure } from '../../platform/errors/index.ts';
import { addScaled, meanVector } from '../../vectors/dense/index.ts';
import { weightedAverages, withoutCommonDirection } from './embedding.ts';
import { inverseFrequency, united } from './frequencies.ts';
import type { Ranker } from './ranking.ts';
import { type Bag, bagsOfTerms, bagsOfWords, type Word, type WordVectors } from './terms.ts';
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
