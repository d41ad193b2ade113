import { z } from 'zod';
import { languageSchema } from '../../events/index.ts';
import { UsageError } from '../../platform/errors/index.ts';

export const methodSettings = {
  method: z
    .enum(['coverage', 'pagerank', 'centroid', 'lead', 'textrank', 'lexrank'])
    .default('coverage')
    .describe('How the sentences of a summary are chosen.'),
  vectors: z
    .enum(['encoder', 'mean', 'tfidf', 'idf', 'sif'])
    .optional()
    .describe(
      "For `pagerank` and `centroid`: the encoder's sentence vectors, or word vectors under a weighting. " +
        'Default: `tfidf` for `centroid`; for `pagerank`, `encoder`, or `mean` with `wordVectors`.',
    ),
  similarity: z
    .enum(['cosine', 'wmd'])
    .optional()
    .describe("For `pagerank`: the cosine of sentence vectors (the default), or Word Mover's Distance."),
  strategy: z
    .enum(['a', 'b'])
    .optional()
    .describe(
      'For `pagerank` and `centroid`: `a` (the default) passes over foreign sentences; ' +
        "`b` takes for each the most similar sentence in the summary's language.",
    ),
  wordVectors: z
    .record(languageSchema, z.string().min(1))
    .default({})
    .describe('A .vec file for each language, all aligned to one space. Default: words go to the encoder.'),
  vocabulary: z
    .int()
    .positive()
    .default(200_000)
    .describe('The most words read from the top of a .vec file.'),
  rankedSentences: z
    .int()
    .positive()
    .default(600)
    .describe(
      'The most sentences that a method other than `coverage` ranks: those nearest the tops of articles.',
    ),
};

export type MethodSettings = z.infer<z.ZodObject<typeof methodSettings>>;

/** Whether the method ranks the sentences of all languages in one space of vectors. */
export function isCrossLingual(method: MethodSettings['method']): method is 'pagerank' | 'centroid' {
  return method === 'pagerank' || method === 'centroid';
}

/** Throws a `UsageError` for a setting that the chosen method would ignore. */
export function checkCombination({
  method,
  vectors,
  similarity,
  strategy,
  wordVectors,
}: MethodSettings): void {
  const files = Object.keys(wordVectors).length > 0 || undefined;
  if (!isCrossLingual(method)) {
    const given = Object.entries({ vectors, similarity, strategy, 'word vectors': files }).find(
      ([, is]) => is,
    );
    if (given) throw new UsageError(`the method ${method} takes no ${given[0]}: choose pagerank or centroid`);
  }
  if (similarity === 'wmd' && method === 'centroid') {
    throw new UsageError('the method centroid compares by cosine: for the similarity wmd, choose pagerank');
  }
  if (vectors === 'encoder' && files) {
    throw new UsageError('vectors encoder uses no word vectors: choose mean, tfidf, idf or sif');
  }
}
