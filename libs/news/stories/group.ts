import type { CompleteArticle, Vectors } from '../../events/index.ts';
import { memoryState, type State } from '../../stream/state/index.ts';
import { Clusterer } from './clusterer.ts';
import type { Model } from './model.ts';
import type { Kinds } from './sketch.ts';

/** An article to evaluate or calibrate on. */
export interface LabelledArticle {
  article: CompleteArticle;
  vectors?: Vectors | undefined;
  /** The true story, where it is known. */
  label?: string | undefined;
  /** Whether it is of each kind, where that is known. */
  kinds?: Partial<Record<keyof Kinds, boolean>> | undefined;
}

const PAUSE_EVERY = 500;

interface GroupOptions {
  closeAfter?: number;
  /** Awaited now and then. It may throw, to end the work. */
  pause?: (() => Promise<void>) | undefined;
}

/** Streams articles through a clusterer that starts empty, and gives each one's final story, by article id. */
export async function group(
  articles: readonly LabelledArticle[],
  model: Model,
  { closeAfter, pause }: GroupOptions = {},
): Promise<Map<string, string>> {
  const stories = new Map<string, string>();
  // With a store for each table, only those that are read in order are ever sorted.
  const state: State = { table: (name, codec) => memoryState().table(name, codec) };
  const clusterer = new Clusterer(state, {
    model,
    closeAfter,
    emit(assignment) {
      if (assignment.kind === 'article') stories.set(assignment.article.id, assignment.storyId);
    },
  });
  for (const [index, { article, vectors }] of articles.entries()) {
    if (index % PAUSE_EVERY === 0) await pause?.();
    clusterer.add(article, vectors);
  }
  return stories;
}
