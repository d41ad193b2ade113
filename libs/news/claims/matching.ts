import { groupBy } from '../../platform/collections/index.ts';
import { FAINTEST_MATCH } from './absence.ts';
import type { ComparedStory } from './compared-story.ts';
import { probabilityOf } from './logistic.ts';
import { discountRunnersUp, type Pair } from './parallel-texts.ts';
import { pairOdds, type Scorer } from './scorer.ts';
import type { Statement } from './statement.ts';

/**
 * Finds, for each of these that is not yet matched, its best match on each side, and offers it to the earlier
 * statements. Returns those that it matched.
 */
export function match(
  story: ComparedStory,
  statements: Statement[],
  scorer: Scorer,
  progress?: () => void,
): Statement[] {
  const fresh = statements.filter(({ record }) => !record.matches);
  if (fresh.length === 0) return fresh;
  const candidatesFor = story.search.candidatesAmong(fresh);
  for (const statement of fresh) {
    statement.record.matches = [];
    story.touch(statement);
  }
  const lengthOf = (articleId: string) => story.byArticle.get(articleId)?.length ?? 0;
  for (const [articleId, article] of groupBy(fresh, ({ record }) => record.articleId)) {
    progress?.();
    const pairs = candidatesFor(article).map(([own, other]): Pair => {
      return { own, other, odds: pairOdds(own, other, scorer) };
    });
    for (const [otherId, between] of groupBy(pairs, ({ other }) => other.record.articleId)) {
      const length = Math.min(lengthOf(articleId), lengthOf(otherId));
      for (const { own, other, odds } of otherId === articleId
        ? between
        : discountRunnersUp(between, length)) {
        const probability = Math.round(probabilityOf(odds) * 1e4) / 1e4;
        if (probability < FAINTEST_MATCH) continue;
        offer(story, own, other, probability);
        offer(story, other, own, probability);
      }
    }
  }
  return fresh;
}

function offer(story: ComparedStory, to: Statement, other: Statement, probability: number): void {
  const best = to.matchOn(other.side);
  if (best && best.probability >= probability) return;
  const better = { side: other.side, id: other.record.id, probability };
  if (best) Object.assign(best, better);
  else to.record.matches?.push(better);
  story.touch(to);
}
