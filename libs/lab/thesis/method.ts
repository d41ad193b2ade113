import type { SummaryMethod } from '../../news/summaries/index.ts';
import { baselines, nearCentroid, pageRankByCosine, pageRankByWmd } from './rankers.ts';
import type { Ranker } from './ranking.ts';
import { candidates, select } from './selection.ts';
import { checkCombination, isCrossLingual, type MethodSettings } from './settings.ts';
import { encoderSpace, wordSpace } from './spaces.ts';
import type { WordVectors } from './terms.ts';

function vectorsOf({ method, vectors, wordVectors }: MethodSettings) {
  if (vectors) return vectors;
  if (method === 'centroid') return 'tfidf';
  return Object.keys(wordVectors).length > 0 ? 'mean' : 'encoder';
}

function crossLingualRanker(settings: MethodSettings, wordVectors: WordVectors): Ranker {
  const vectors = vectorsOf(settings);
  if (settings.similarity === 'wmd')
    return pageRankByWmd(vectors === 'encoder' ? 'mean' : vectors, wordVectors);
  const space = vectors === 'encoder' ? encoderSpace : wordSpace(vectors, wordVectors);
  return settings.method === 'centroid' ? nearCentroid(space) : pageRankByCosine(space);
}

/** The method that the settings describe; undefined for `coverage`, which is not built from these parts. */
export function createMethod(settings: MethodSettings, wordVectors: WordVectors): SummaryMethod | undefined {
  checkCombination(settings);
  const { method, strategy = 'a', rankedSentences } = settings;
  if (method === 'coverage') return undefined;
  const rank = isCrossLingual(method) ? crossLingualRanker(settings, wordVectors) : baselines[method];
  return async (request) => {
    const readable = request.sentences.filter(({ lang }) => isCrossLingual(method) || lang === request.lang);
    const sentences = candidates(readable, rankedSentences, request.lang);
    return select(sentences, await rank(sentences, request.vectors), request, strategy);
  };
}

/** Whether the method cannot work without the model. */
export function needsEncoder({ method, wordVectors }: MethodSettings): boolean {
  return isCrossLingual(method) && Object.keys(wordVectors).length === 0;
}
