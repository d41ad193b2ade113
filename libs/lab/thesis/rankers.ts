import { dot, unit } from '../../vectors/dense/index.ts';
import { pageRank, type Ranker } from './ranking.ts';
import { cosineSimilarities, moverSimilarities, tabulate } from './similarity.ts';
import type { Space } from './spaces.ts';
import { type Bag, bagsOfTerms, bagsOfWords, inverseFrequency, sizeOf, type WordVectors } from './terms.ts';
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

/** The cosine above which Erkan and Radev join two sentences. */
const LEXRANK_THRESHOLD = 0.1;

function sparseDot(a: Bag, b: Bag): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

/** Each article's first sentence, then each second, and so on. */
const lead: Ranker = async (sentences) => ({ scores: sentences.map(({ position }) => -position) });

/** Mihalcea and Tarau: shared terms, over the sum of the logarithms of the two lengths. */
const textrank: Ranker = async (sentences) => {
  const overlaps = await tabulate(bagsOfTerms(sentences), (bag, earlier) =>
    earlier.map((other) => {
      const shared = [...bag.keys()].filter((term) => other.has(term)).length;
      return shared && shared / (Math.log(sizeOf(bag) * sizeOf(other)) || 1);
    }),
  );
  return { scores: pageRank(overlaps) };
};

/** Erkan and Radev: an edge wherever the cosine of two sentences' TF-IDF vectors passes a threshold. */
const lexrank: Ranker = async (sentences) => {
  const bags = bagsOfTerms(sentences);
  const idf = inverseFrequency(bags);
  const vectors = bags.map((bag) => {
    const weights = new Map([...bag].map(([term, count]) => [term, count * idf(term)]));
    return { weights, length: Math.sqrt(sparseDot(weights, weights)) };
  });
  const edges = await tabulate(vectors, (a, earlier) =>
    earlier.map((b) => Number(sparseDot(a.weights, b.weights) > LEXRANK_THRESHOLD * a.length * b.length)),
  );
  return { scores: pageRank(edges) };
};

/** They know no meaning across languages, so they are given one language alone. */
export const baselines = { lead, textrank, lexrank };
