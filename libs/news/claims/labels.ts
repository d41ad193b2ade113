import type { ComparedArticle } from './article.ts';

/** What a line of an article is labelled as. */
export interface LabelledLine {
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
