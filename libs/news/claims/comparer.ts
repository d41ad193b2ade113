import {
  type Claim,
  type ClaimChanges,
  type Comparison,
  claimsNamedBy,
  type Figure,
  fingerprint,
} from '../../events/index.ts';
import type { State } from '../../stream/state/index.ts';
import { type ComparedArticle, type ComparerOptions, sideOf } from './article.ts';
import { Board, Tables } from './board.ts';
import { shareBudget } from './budget.ts';
import { tell } from './changes.ts';
import { exchange } from './exchange.ts';
import { figuresThatDiffer } from './figures.ts';
import { Frequencies } from './frequencies.ts';
import { takeIn, type Update } from './intake.ts';
import { judgeAll } from './judging.ts';
import { match } from './matching.ts';
import { isMissingFrom } from './missing.ts';
import { place } from './placing.ts';
import { linkFigures, mentionsOn } from './quantities.ts';
import { rank } from './ranking.ts';
import { readArticle, textsOf } from './reading.ts';

/** Stories stay in memory, the latest used longest, up to this many statements of some 8 kB each. */
const STATEMENTS_IN_MEMORY = 20_000;

export interface Compared {
  /** All of them, best first; those of `comparison` lead. They must not be changed. */
  claims: Claim[];
  /** Those that are new or different since the last call. */
  updated: Claim[];
  comparison: Comparison;
  figures: Figure[];
  changes: ClaimChanges;
}

/**
 * Compares what the sides of each story say, article by article. All that it knows is in the state: what it
 * keeps in memory only saves reading that again, and is dropped if the state has moved on or back.
 */
export class Comparer {
  readonly #options: ComparerOptions;
  readonly #boards = new Map<string, Board>();
  #statementsHeld = 0;

  constructor(options: ComparerOptions) {
    this.#options = options;
  }

  /** Whether the articles are on two sides or more. With fewer there are no claims, and nothing to encode. */
  needsVectors(articles: Iterable<Pick<ComparedArticle, 'lang' | 'source' | 'country'>>): boolean {
    return areSeveral(Array.from(articles, (article) => sideOf(article, this.#options.by)));
  }

  /** An article is matched only if all of these are encoded when it is given. */
  textsOf(article: ComparedArticle): string[] {
    const readings = readArticle(article, this.#options.readAs);
    return [...new Set(readings.flatMap((reading) => textsOf(reading, article.lang)))];
  }

  revise(state: State, storyId: string, update: Update): Compared {
    const tables = new Tables(state);
    const frequencies = new Frequencies(state);
    const board = this.#take(tables, storyId);

    takeIn(board, tables, update, this.#options);
    if (areSeveral(Array.from(board.origins.values(), ({ side }) => side))) {
      this.#cluster(board, tables, update);
      learnWords(board, frequencies);
    } else dissolveClaims(board);
    judgeAll(board, this.#options);
    const mentions = mentionsOn(board);
    linkFigures(board, mentions, update.vectorOf);
    const figures = figuresThatDiffer(mentions);
    const { updated, changes } = tell(board, tables, figures);

    board.head.stamp = stampAfter(board, update);
    board.save(tables);
    this.#keep(board);
    return { ...this.#select(board, frequencies), updated, figures, changes };
  }

  /** Forgets a story, and gives the ids of its claims. */
  drop(state: State, storyId: string): string[] {
    const tables = new Tables(state);
    if (!tables.heads.has(storyId)) return [];
    const board = this.#take(tables, storyId);
    board.drop(tables);
    return [...board.told.keys()];
  }

  #cluster(board: Board, tables: Tables, update: Update): void {
    const scorer = this.#options.parameters.byMeaning;
    exchange(board, match(board, place(board, tables, update), scorer, update.progress), scorer.shared);
  }

  #select(board: Board, frequencies: Frequencies): Pick<Compared, 'claims' | 'comparison'> {
    const ranked = board.verdicts.size > 0 ? rank(board, frequencies) : [];
    const { missing, readers, words } = this.#options;
    const languages = [...new Set(Array.from(board.origins.values(), ({ lang }) => lang))];
    const wanted = missing ? ranked.filter(({ claim }) => isMissingFrom(claim, readers, languages)) : ranked;
    const comparison = shareBudget(wanted, words);
    const chosen = claimsNamedBy(comparison);
    const claims = ranked.map(({ claim }) => claim);
    return {
      claims: [...claims.filter(({ id }) => chosen.has(id)), ...claims.filter(({ id }) => !chosen.has(id))],
      comparison,
    };
  }

  /** Out of memory until it is kept again, so that one left half changed by an error is never used. */
  #take(tables: Tables, storyId: string): Board {
    const board = this.#release(storyId);
    return board && board.head.stamp === tables.heads.get(storyId)?.stamp
      ? board
      : new Board(tables, storyId);
  }

  #keep(board: Board): void {
    this.#statementsHeld += board.statements.size + 1;
    for (const id of this.#boards.keys()) {
      if (this.#statementsHeld <= STATEMENTS_IN_MEMORY) break;
      this.#release(id);
    }
    this.#boards.set(board.id, board);
  }

  #release(storyId: string): Board | undefined {
    const board = this.#boards.get(storyId);
    if (this.#boards.delete(storyId) && board) this.#statementsHeld -= board.statements.size + 1;
    return board;
  }
}

function areSeveral(sides: (string | undefined)[]): boolean {
  return new Set(sides.filter((side) => side !== undefined)).size > 1;
}

function dissolveClaims(board: Board): void {
  for (const statement of [...board.members.values()].flatMap((members) => [...members])) {
    statement.record.matches = undefined;
    board.assign(statement, undefined);
  }
}

/** The stream's word frequencies are learned from the first article in each language of each compared story. */
function learnWords({ head, byArticle }: Board, frequencies: Frequencies): void {
  for (const statements of byArticle.values()) {
    const lang = statements[0]?.origin.lang ?? 'und';
    if (head.learned.includes(lang)) continue;
    head.learned.push(lang);
    frequencies.learn(
      lang,
      statements.flatMap(({ terms }) => terms),
    );
  }
}

function stampAfter({ head, byArticle }: Board, { changed, removed, anew }: Update): string {
  if (changed.length + removed.length === 0 && !anew) return head.stamp;
  const encoded = changed.map(({ id }) => byArticle.get(id)?.[0]?.record.encoded);
  return fingerprint(head.stamp, JSON.stringify([changed, removed, encoded]));
}
