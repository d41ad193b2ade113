import type { Statement } from './statement.ts';

/** The nearest few of a side are judged in full. The match is nearly always among them. */
const CANDIDATES = 4;

/** An article does not repeat itself, except for its title. */
function mayMatch({ record: a }: Statement, { record: b }: Statement): boolean {
  return a.articleId !== b.articleId || (a.position === 0) !== (b.position === 0);
}

/** The candidates for a statement's match on each side. Of equals the earlier stays, in whatever order they are offered. */
export class Nearest {
  readonly #statement: Statement;
  readonly #bySide = new Map<string, { other: Statement; cosine: number }[]>();

  constructor(statement: Statement) {
    this.#statement = statement;
  }

  get all(): Statement[] {
    return [...this.#bySide.keys()]
      .sort()
      .flatMap((side) => this.#bySide.get(side)?.map(({ other }) => other) ?? []);
  }

  /** Gives the cosine that the next of that side needs. */
  offer(other: Statement, cosine: number): number {
    const best = this.#bySide.get(other.side) ?? [];
    if (mayMatch(this.#statement, other)) {
      best.push({ other, cosine });
      best.sort((a, b) => b.cosine - a.cosine || a.other.record.id - b.other.record.id).splice(CANDIDATES);
      this.#bySide.set(other.side, best);
    }
    return best[CANDIDATES - 1]?.cosine ?? Number.NEGATIVE_INFINITY;
  }
}

export function nearest(
  statement: Statement,
  others: readonly Statement[],
  cosines: readonly number[],
  least = -1,
): Statement[] {
  const found = new Nearest(statement);
  for (const [at, cosine] of cosines.entries())
    if (cosine >= least) found.offer(others[at] as Statement, cosine);
  return found.all;
}
