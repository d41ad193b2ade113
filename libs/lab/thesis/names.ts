import { UsageError } from '../../platform/errors/index.ts';
import { checkCombination, isCrossLingual, type MethodSettings, methodSettings } from './settings.ts';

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
