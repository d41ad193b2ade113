import type { CompleteArticle, Vectors } from '../events/index.ts';
import { memoryState } from '../state/index.ts';
import { Clusterer } from './clusterer.ts';
import type { Model } from './model.ts';

/** An article to evaluate or calibrate on. */
export interface Specimen {
  article: CompleteArticle;
  vectors?: Vectors | undefined;
  /** The true story, where it is known. */
  label?: string | undefined;
}

/** Streams articles through a clusterer that starts empty, and gives each one's final story, by article id. */
export function group(specimens: Iterable<Specimen>, model: Model, closeAfter?: number): Map<string, string> {
  const stories = new Map<string, string>();
  const clusterer = new Clusterer(memoryState(), {
    model,
    closeAfter,
    emit(assignment) {
      if (assignment.kind === 'article') stories.set(assignment.article.id, assignment.storyId);
    },
  });
  for (const { article, vectors } of specimens) clusterer.add(article, vectors);
  return stories;
}
