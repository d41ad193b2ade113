import { dot } from '../../vectors/dense/index.ts';
import { Directions } from '../../vectors/projection/index.ts';
import { Nearest, nearest } from './nearest.ts';
import type { Statement } from './statement.ts';

/** An earlier statement is judged again only against one at least this near. Further ones match nothing. */
const NEAR = 0.2;
/** Nor is it if it has a match this likely on the newcomer's side. */
const SETTLED = 0.8;
/**
 * Each to which a newcomer is nearer than its match is judged again, which grows rare as matches get better. Of the
 * others, so many for each new statement are: those to which it comes closest.
 */
const RUNNERS_UP = 64;
/** What a newcomer has to beat where there is no match. Lines that are further apart hardly ever say the same. */
const UNMATCHED = 0.35;
/** The number of a side, in a row that has no statement. */
const FREE = 0;

type Candidate = [own: Statement, other: Statement];

/** An earlier statement, and how much nearer a newcomer is to it than its match. */
interface Near {
  row: number;
  id: number;
  gain: number;
}

/** A story's placed statements, laid out in rows for an exact search. No result depends on the order of the rows. */
export class StatementSearch {
  readonly #find: (id: number) => Statement | undefined;
  readonly #directions = new Directions();
  readonly #statements: Statement[] = [];
  readonly #rows = new Map<Statement, number>();
  readonly #free: number[] = [];
  readonly #sideNumbers = new Map<string, number>();
  readonly #sides: number[] = [];
  /** By side and row: the cosine with its match there. NaN until it is needed. */
  readonly #bars = new Map<string, number[]>();

  constructor(find: (id: number) => Statement | undefined) {
    this.#find = find;
  }

  add(statement: Statement): void {
    const row = this.#free.pop() ?? this.#statements.length;
    if (!this.#sideNumbers.has(statement.side))
      this.#sideNumbers.set(statement.side, this.#sideNumbers.size + 1);
    this.#rows.set(statement, row);
    this.#statements[row] = statement;
    this.#sides[row] = this.#sideNumbers.get(statement.side) as number;
    this.#directions.set(row, statement.vector);
    this.noteChange(statement);
  }

  delete(statement: Statement): void {
    const row = this.#rows.get(statement);
    if (row === undefined) return;
    this.#rows.delete(statement);
    this.#sides[row] = FREE;
    this.#free.push(row);
  }

  /** Its matches may have changed. */
  noteChange(statement: Statement): void {
    const row = this.#rows.get(statement);
    if (row !== undefined)
      for (const bars of this.#bars.values()) if (row < bars.length) bars[row] = Number.NaN;
  }

  /**
   * For each of the articles that these statements are of: each of its statements with its nearest, and each earlier
   * one that may lack a match on its side with the nearest of those.
   */
  candidatesAmong(fresh: readonly Statement[]): (article: readonly Statement[]) => Candidate[] {
    const isEarlier = this.#sides.map((side) => side !== FREE);
    for (const statement of fresh) isEarlier[this.#rows.get(statement) as number] = false;
    return (article) => {
      const cosines = article.map(({ vector }) => this.#directions.products(vector));
      const forward = article.flatMap((own, at) =>
        this.#nearest(own, cosines[at] as Float32Array).map((other): Candidate => [own, other]),
      );
      const back = this.#rowsToJudge(article[0]?.side ?? '', cosines, isEarlier).flatMap((row) => {
        const other = this.#statements[row] as Statement;
        const column = cosines.map((all) => all[row] as number);
        return nearest(other, article, column, NEAR).map((own): Candidate => [own, other]);
      });
      return forward.concat(back);
    };
  }

  #nearest(statement: Statement, cosines: Float32Array): Statement[] {
    const found = new Nearest(statement);
    const needed = new Float32Array(this.#sideNumbers.size + 1).fill(Number.NEGATIVE_INFINITY);
    needed[FREE] = Number.POSITIVE_INFINITY;
    const sides = this.#sides;
    for (let row = 0; row < sides.length; row++) {
      const side = sides[row] as number;
      const cosine = cosines[row] as number;
      if (cosine >= (needed[side] as number))
        needed[side] = found.offer(this.#statements[row] as Statement, cosine);
    }
    return found.all;
  }

  /** In the order of their statements. */
  #rowsToJudge(side: string, cosines: readonly Float32Array[], isEarlier: readonly boolean[]): number[] {
    const bars = this.#bars.get(side) ?? [];
    this.#bars.set(side, bars);
    while (bars.length < isEarlier.length) bars.push(Number.NaN);
    const best = new Float32Array(bars.length).fill(-1);
    for (const own of cosines)
      for (let row = 0; row < best.length; row++)
        best[row] = Math.max(best[row] as number, own[row] as number);

    const most = RUNNERS_UP * cosines.length;
    const [beaten, others]: [Near[], Near[]] = [[], []];
    const cut = () => others.sort((a, b) => b.gain - a.gain || a.id - b.id).splice(most);
    let least = -Number.MAX_VALUE;
    for (let row = 0; row < best.length; row++) {
      if (!isEarlier[row] || (best[row] as number) < NEAR) continue;
      const statement = this.#statements[row] as Statement;
      if (Number.isNaN(bars[row])) bars[row] = this.#barOf(statement, side);
      const gain = (best[row] as number) - (bars[row] as number);
      if (gain < least) continue;
      (gain > 0 ? beaten : others).push({ row, id: statement.record.id, gain });
      if (others.length === 2 * most) least = cut()[0]?.gain ?? least;
    }
    cut();
    return [...beaten, ...others].sort((a, b) => a.id - b.id).map(({ row }) => row);
  }

  #barOf(statement: Statement, side: string): number {
    const match = statement.matchOn(side);
    if (match && match.probability >= SETTLED) return Number.POSITIVE_INFINITY;
    const meaning = match && this.#find(match.id)?.meaning;
    return meaning ? dot(statement.vector, meaning.raw) : UNMATCHED;
  }
}
