import { dot, unit } from '../../vectors/dense/index.ts';
import { pageRank } from './pagerank.ts';
import type { Ranker } from './ranking.ts';
import { cosineSimilarities, moverSimilarities } from './similarity.ts';
import type { Space } from './spaces.ts';
import { bagsOfTerms, bagsOfWords, type WordVectors } from './terms.ts';
import { type Weighting, weighBags } from './weighting.ts';

/** Rossiello's similarity threshold, the `st` of the thesis's algorithm 6. */
const REPEAT_COSINE = 0.95;

export function pageRankByCosine(space: Space): Ranker {
  return async (sentences, encode) => {
    const similarities = await cosineSimilarities((await space(sentences, encode)).vectors);
    return { scores: pageRank(similarities), similarities };
  };
}

export function pageRankByWmd(weighting: Weighting, wordVectors: WordVectors): Ranker {
  return async (sentences) => {
    const bags = await bagsOfWords(bagsOfTerms(sentences), wordVectors);
    const similarities = await moverSimilarities(weighBags(weighting, bags, sentences));
    return { scores: pageRank(similarities), similarities };
  };
}

export function nearCentroid(space: Space): Ranker {
  return async (sentences, encode) => {
    const { vectors, centroid } = await space(sentences, encode);
    return {
      scores: vectors.map((vector) => dot(unit(vector), centroid)),
      similarities: await cosineSimilarities(vectors),
      repeatAbove: REPEAT_COSINE,
    };
  };
}
