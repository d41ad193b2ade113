import { type Bag, inverseFrequency, sizeOf, united } from './terms.ts';

/** The `a` of Arora, Liang and Ma, which the thesis keeps. */
const SIF_SMOOTHING = 0.001;

/** From a bag for each article, the weight of a word that makes up `share` of its sentence. */
type Weigh = <T>(articles: readonly Bag<T>[]) => (word: T, share: number) => number;

/** The weights of the thesis's algorithms 2 to 5. */
const WEIGHTINGS = {
  mean: () => () => 1,
  idf: inverseFrequency,
  tfidf(articles) {
    const idf = inverseFrequency(articles);
    return (word, share) => share * idf(word);
  },
  sif(articles) {
    const counts = united(articles);
    const total = sizeOf(counts);
    return (word) => SIF_SMOOTHING / (SIF_SMOOTHING + (counts.get(word) ?? 0) / total);
  },
} satisfies Record<string, Weigh>;

export type Weighting = keyof typeof WEIGHTINGS;

/** The bags of a story's sentences, with each count multiplied by its word's weight. */
export function weighBags<T>(
  weighting: Weighting,
  bags: readonly Bag<T>[],
  sentences: readonly { articleId: string }[],
): Bag<T>[] {
  const ids = [...new Set(sentences.map(({ articleId }) => articleId))];
  const articles = ids.map((id) => united(bags.filter((_, at) => sentences[at]?.articleId === id)));
  const learn: Weigh = WEIGHTINGS[weighting];
  const weigh = learn(articles);
  return bags.map((bag) => {
    const size = sizeOf(bag);
    return new Map([...bag].map(([word, count]) => [word, count * weigh(word, count / size)]));
  });
}
