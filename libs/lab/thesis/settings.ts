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
export function checkCombination(settings: MethodSettings): void {
  const { method, vectors, similarity, strategy, wordVectors } = settings;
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

const CHOICES = {
  vectors: methodSettings.vectors.unwrap().options,
  similarity: methodSettings.similarity.unwrap().options,
  strategy: methodSettings.strategy.unwrap().options,
};

const PAGERANKS = ['mean', 'idf', 'tfidf', 'sif', 'wmd'].map((part) => `pagerank:${part}`);

/** The default, the baselines, and each method of the thesis under both strategies. */
export function allMethodNames({ wordVectors }: Pick<MethodSettings, 'wordVectors'>): string[] {
  const bySentence = Object.keys(wordVectors).length > 0 ? [] : ['pagerank:encoder', 'centroid:encoder'];
  const crossLingual = [...PAGERANKS, 'centroid:tfidf', ...bySentence];
  return ['coverage', 'lead', 'textrank', 'lexrank', ...crossLingual.flatMap((name) => [name, `${name}:b`])];
}

/** The method and the choices made for it, such as `pagerank:wmd:b`. */
export function methodName({ method, vectors, similarity, strategy }: MethodSettings): string {
  return [method, vectors, similarity, strategy].filter(Boolean).join(':');
}

/** The settings that a name stands for, its choices in any order. Files and limits are those of `base`. */
export function methodNamed(name: string, base: MethodSettings): MethodSettings {
  const [first, ...parts] = name.toLowerCase().split(':');
  const methods = methodSettings.method.unwrap().options;
  const method = methods.find((known) => known === first);
  if (!method) throw new UsageError(`no method is named "${first}"; there are: ${methods.join(', ')}`);

  const choose = <T extends string>(options: readonly T[]) => options.find((one) => parts.includes(one));
  const chosen = {
    vectors: choose(CHOICES.vectors),
    similarity: choose(CHOICES.similarity),
    strategy: choose(CHOICES.strategy),
  };
  if (Object.values(chosen).filter(Boolean).length < parts.length) {
    const lists = Object.values(CHOICES).map((options) => options.join('|'));
    throw new UsageError(`${name}: after the method comes at most one each of ${lists.join(', ')}`);
  }
  const settings = {
    ...base,
    ...chosen,
    method,
    wordVectors: isCrossLingual(method) ? base.wordVectors : {},
  };
  checkCombination(settings);
  return settings;
}
