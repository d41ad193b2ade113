import type { PartArticle } from '../../../libs/events/index.ts';
import { groupBy } from '../../../libs/platform/collections/index.ts';
import type { FullStory } from '../shapes.ts';

/** The merges that can be undone: those of which the story has articles, and others besides. */
export function mergesOf(articles: readonly PartArticle[]): FullStory['merges'] {
  const merged = articles.filter(({ reason }) => reason.how === 'merged');
  return [...groupBy(merged, ({ reason }) => reason.from ?? '')]
    .filter(([, brought]) => brought.length < articles.length)
    .map(([id, brought]) => ({
      id,
      articleIds: brought.map((article) => article.id),
      byAnalyst: brought.every(({ reason }) => !reason.match),
    }));
}
