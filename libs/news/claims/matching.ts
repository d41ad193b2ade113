import { groupBy } from '../../platform/collections/index.ts';
import { products } from '../../vectors/projection/index.ts';
import { FAINTEST_MATCH } from './absence.ts';
import type { ComparedStory } from './compared-story.ts';
import { probabilityOf } from './logistic.ts';
import { discountRunnersUp, type Pair } from './parallel-texts.ts';
import { pairOdds, type Scorer } from './scorer.ts';
import type { Statement } from './statement.ts';

/** The nearest few of a side are judged in full. The match is nearly always among them. */
const CANDIDATES = 4;
/** So many statements' vectors stay in the processor's cache while an article is compared with them. */
const BLOCK = 256;
/** An earlier statement is judged again only against one at least this near. Further ones match nothing. */
const NEAR = 0.2;
/** Nor is it if it has a match this likely on the newcomer's side. */
const SETTLED = 0.8;

/** An article does not repeat itself, except for its title. */
function mayMatch({ record: a }: Statement, { record: b }: Statement): boolean {
  return a.articleId !== b.articleId || (a.position === 0) !== (b.position === 0);
}

/**
 * Finds, for each statement not yet matched, its best match on each side, and offers it to the earlier
 * statements. Returns those that it matched.
 */
export function match(
  story: ComparedStory,
  statements: Statement[],
  scorer: Scorer,
  progress?: () => void,
): Statement[] {
  const fresh = statements.filter(({ record }) => !record.matches);
  const earlier = statements.map(({ record }) => record.matches !== undefined);
  for (const statement of fresh) {
    statement.record.matches = [];
    story.touch(statement);
  }
  const lengthOf = (articleId: string) => story.byArticle.get(articleId)?.length ?? 0;
  for (const [articleId, article] of groupBy(fresh, ({ record }) => record.articleId)) {
    progress?.();
    const pairs = Array.from(candidates(article, statements, earlier), ([own, other]): Pair => {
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

/** Each of an article's statements with its nearest, and each earlier one that its side lacks with the nearest of those. */
function* candidates(
  article: readonly Statement[],
  statements: readonly Statement[],
  earlier: readonly boolean[],
): Iterable<[own: Statement, other: Statement]> {
  const rows = cosinesOf(article, statements);
  for (const [index, own] of article.entries()) {
    for (const other of nearest(own, statements, rows[index] as Float32Array)) yield [own, other];
  }
  const side = article[0]?.side ?? '';
  for (const [column, other] of statements.entries()) {
    if (!earlier[column] || !rows.some((row) => (row[column] as number) >= NEAR)) continue;
    if ((other.matchOn(side)?.probability ?? 0) >= SETTLED) continue;
    const cosines = rows.map((row) => row[column] as number);
    for (const own of nearest(other, article, cosines, NEAR)) yield [own, other];
  }
}

/** A row for each of `some`. */
function cosinesOf(some: readonly Statement[], all: readonly Statement[]): Float32Array[] {
  const rows = some.map(() => new Float32Array(all.length));
  for (let start = 0; start < all.length; start += BLOCK) {
    const directions = all.slice(start, start + BLOCK).map(({ direction }) => direction);
    for (const [at, { vector }] of some.entries()) rows[at]?.set(products(vector, directions), start);
  }
  return rows;
}

/** The candidates on each side. */
export function nearest(
  statement: Statement,
  others: readonly Statement[],
  cosines: ArrayLike<number>,
  least = -1,
): Statement[] {
  const bySide = new Map<string, number[]>();
  let side: string | undefined;
  let best: number[] = [];
  for (let at = 0; at < others.length; at++) {
    const cosine = cosines[at] as number;
    const other = others[at] as Statement;
    if (cosine < least) continue;
    if (other.side !== side) {
      side = other.side;
      best = bySide.get(side) ?? [];
      bySide.set(side, best);
    }
    const isBeaten = best.length === CANDIDATES && cosine <= (cosines[best.at(-1) as number] as number);
    if (isBeaten || !mayMatch(statement, other)) continue;
    let place = Math.min(best.length, CANDIDATES - 1);
    for (; place > 0 && (cosines[best[place - 1] as number] as number) < cosine; place--) {
      best[place] = best[place - 1] as number;
    }
    best[place] = at;
  }
  return [...bySide.values()].flat().map((at) => others[at] as Statement);
}

function offer(story: ComparedStory, to: Statement, other: Statement, probability: number): void {
  const best = to.matchOn(other.side);
  if (best && best.probability >= probability) return;
  const better = { side: other.side, id: other.record.id, probability };
  if (best) Object.assign(best, better);
  else to.record.matches?.push(better);
  story.touch(to);
}
