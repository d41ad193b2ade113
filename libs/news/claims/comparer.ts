import {
  type Basis,
  type Claim,
  type ClaimChanges,
  type Comparison,
  claimsNamedBy,
  type Figure,
  fingerprint,
} from '../../events/index.ts';
import type { State } from '../../stream/state/index.ts';
import { isMissingFrom } from './absence.ts';
import { type ComparedArticle, type ComparerOptions, sideOf } from './article.ts';
import { basisOf, checkedIn } from './basis.ts';
import { takeChanges } from './changes.ts';
import { clusterByExchange } from './clustering.ts';
import { ComparedStory, Tables } from './compared-story.ts';
import { figuresThatDiffer } from './figures.ts';
import { takeIn, type Update } from './intake.ts';
import { match } from './matching.ts';
import { canBePlaced, place } from './placing.ts';
import { rank, shareBudget } from './ranking.ts';
import { matchedText, readArticle } from './reading.ts';
import { judgeAll } from './verdict.ts';
import { Frequencies } from './vocabulary.ts';

/** Stories stay in memory, the latest used longest, up to this many statements of some 8 kB each. */
const STATEMENTS_IN_MEMORY = 20_000;

export interface Compared {
  /** All of them, best first; those of `comparison` lead. They must not be changed. */
  claims: Claim[];
  /** Those that are new or different since the last call. */
  updated: Claim[];
  comparison: Comparison;
  /** That of every claim. They do not hold it, or each new article would make them all different. */
  basis?: Basis | undefined;
  figures: Figure[];
  changes: ClaimChanges;
}

/**
 * Compares what the sides of each story say, article by article. All that it knows is in the state: what it
 * keeps in memory only saves reading that again, and is dropped if the state has moved on or back.
 */
export class Comparer {
  readonly #options: ComparerOptions;
  readonly #stories = new Map<string, ComparedStory>();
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
    return [...new Set(readings.map(matchedText))];
  }

  revise(state: State, storyId: string, update: Update): Compared {
    const tables = new Tables(state);
    const frequencies = new Frequencies(state);
    const story = this.#take(tables, storyId);

    takeIn(story, tables, update, this.#options);
    const isCompared = areSeveral(story.cohorts.map(({ side, stray }) => (stray ? undefined : side)));
    if (isCompared) {
      this.#cluster(story, tables, update);
      learnWords(story, frequencies);
    } else if (!story.isDissolved) dissolveClaims(story);
    story.isDissolved = !isCompared;
    if (story.members.size + story.stale.size > 0)
      judgeAll(story, checkedIn(story, this.#options.readers, update.waiting), this.#options);
    const figures = figuresThatDiffer(story);
    const { updated, changes } = takeChanges(story, tables, figures);

    story.head.stamp = stampAfter(story, update);
    story.save(tables);
    this.#keep(story);
    const basis = story.verdicts.size > 0 ? basisOf(story) : undefined;
    return { ...this.#select(story, frequencies), basis, updated, figures, changes };
  }

  /** Forgets a story, and gives the ids of its claims. */
  drop(state: State, storyId: string): string[] {
    const tables = new Tables(state);
    if (!tables.heads.has(storyId)) return [];
    const story = this.#take(tables, storyId);
    story.drop(tables);
    return [...story.told.keys()];
  }

  #cluster(story: ComparedStory, tables: Tables, update: Update): void {
    const { pair } = this.#options.parameters.byMeaning;
    const placed = place(story, tables, update);
    const matched = new Set(match(story, placed, pair, update.progress));
    for (const statement of story.unsettled) {
      if (statement.record.claim && !statement.isQuoted) story.assign(statement, undefined);
      // One whose vector is missing is tried again.
      if (statement.meaning || !canBePlaced(statement)) story.unsettled.delete(statement);
    }
    const unsettled = placed.filter((one) => one.isQuoted && (matched.has(one) || !one.record.claim));
    clusterByExchange(story, unsettled, pair);
  }

  #select(story: ComparedStory, frequencies: Frequencies): Pick<Compared, 'claims' | 'comparison'> {
    const ranked = story.verdicts.size > 0 ? rank(story, frequencies) : [];
    const { missing, readers, words } = this.#options;
    const languages = story.cohorts.map(({ lang }) => lang);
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
  #take(tables: Tables, storyId: string): ComparedStory {
    const story = this.#release(storyId);
    return story && story.head.stamp === tables.heads.get(storyId)?.stamp
      ? story
      : new ComparedStory(tables, storyId);
  }

  #keep(story: ComparedStory): void {
    this.#statementsHeld += story.statements.size + 1;
    for (const id of this.#stories.keys()) {
      if (this.#statementsHeld <= STATEMENTS_IN_MEMORY) break;
      this.#release(id);
    }
    this.#stories.set(story.id, story);
  }

  #release(storyId: string): ComparedStory | undefined {
    const story = this.#stories.get(storyId);
    if (this.#stories.delete(storyId) && story) this.#statementsHeld -= story.statements.size + 1;
    return story;
  }
}

function areSeveral(sides: (string | undefined)[]): boolean {
  return new Set(sides.filter((side) => side !== undefined)).size > 1;
}

function dissolveClaims(story: ComparedStory): void {
  for (const statement of story.statements.values()) {
    // It would have none after a restart, and figures are compared by it.
    story.place(statement, undefined);
    if (!statement.record.claim && !statement.record.matches) continue;
    story.unmatch(statement);
    story.assign(statement, undefined);
  }
}

/** The stream's word frequencies are learned from the first article in each language of each compared story. */
function learnWords({ head, byArticle, cohorts }: ComparedStory, frequencies: Frequencies): void {
  if (cohorts.every(({ lang, isEmpty }) => isEmpty || head.learned.includes(lang))) return;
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

function stampAfter({ head, byArticle }: ComparedStory, { changed, removed, anew }: Update): string {
  if (changed.length + removed.length === 0 && !anew) return head.stamp;
  const encoded = changed.map(({ id }) => byArticle.get(id)?.[0]?.record.encoded);
  return fingerprint(head.stamp, JSON.stringify([changed, removed, encoded]));
}
