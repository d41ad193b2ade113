import type { Quote } from '../../events/index.ts';
import type { ComparedArticle, LabelledGroup } from '../../news/claims/index.ts';
import { factsOf, type LabelledStory, mainPointsOf } from '../newsroom/index.ts';

/** What a line of an article is labelled as. */
interface LabelledLine {
  articleId: string;
  line: number;
  /** `shared`: its main fact is stated on the other side. `only`: nothing of it is. `partial` is not scored. */
  label: 'shared' | 'only' | 'partial';
  /** The other side's lines that state it. */
  matches: readonly number[];
  /** Those of its sentences. */
  positions: readonly number[];
}

/** Two articles on one event, in two languages. */
export interface LabelledCase {
  id: string;
  articles: readonly ComparedArticle[];
  lines: readonly LabelledLine[];
}

export function groupOfCase({ articles, lines }: LabelledCase): LabelledGroup {
  const lineOf = ({ articleId, text }: Quote) => {
    const { sentences = [] } = articles.find(({ id }) => id === articleId) ?? {};
    const { position = -1 } = sentences.find((sentence) => sentence.text.includes(text)) ?? {};
    return lines.find((line) => line.articleId === articleId && line.positions.includes(position));
  };
  return {
    articles,
    agree(a, b) {
      const [one, other] = [lineOf(a), lineOf(b)];
      if (!one || !other || a.articleId === b.articleId) return undefined;
      const listing = [one.matches.includes(other.line) && one, other.matches.includes(one.line) && other];
      if (!listing.some(Boolean)) return false;
      return listing.some((line) => line && line.label === 'shared') || undefined;
    },
    isAbsent(quote) {
      const { label = 'partial' } = lineOf(quote) ?? {};
      return label === 'partial' ? undefined : label === 'only';
    },
  };
}

/** The articles are the story's, as the comparer is given them. */
export function groupOfStory(story: LabelledStory, articles: readonly ComparedArticle[]): LabelledGroup {
  const points = mainPointsOf(story);
  const known = new Map<string, number[]>();
  const factsIn = (quote: Quote) => {
    const key = `${quote.articleId} ${quote.text}`;
    if (!known.has(key)) known.set(key, factsOf(story, quote));
    return known.get(key) ?? [];
  };
  return {
    articles,
    agree(a, b) {
      const [mine, theirs] = [factsIn(a), factsIn(b)];
      return mine.some((fact) => theirs.includes(fact) && [mine[0], theirs[0]].includes(fact));
    },
    isAbsent(quote, languages) {
      const stating = points.get(factsIn(quote)[0] ?? Number.NaN);
      return stating !== undefined && !languages.some((lang) => stating.has(lang));
    },
  };
}
