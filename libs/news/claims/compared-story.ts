import type { Claim } from '../../events/index.ts';
import { type State, sortable, type Table } from '../../stream/state/index.ts';
import { Census, type Cohort } from './census.ts';
import { StatementSearch } from './search.ts';
import type { Sample, StorySpace } from './space.ts';
import { type Meaning, type Origin, Statement, type StatementRecord } from './statement.ts';
import { type Terms, Vocabulary } from './vocabulary.ts';

interface Head {
  /** A digest of all that was done to the story. A copy in memory is good while it has the stored one. */
  stamp: string;
  nextId: number;
  /** How many statements there were when the story's space was last fitted. Absent while none is encoded. */
  fittedAt?: number;
  /** The languages whose words it has added to the stream's frequencies. */
  learned: string[];
  /** The values last shown of each figure that differs. */
  figures: Record<string, number[]>;
}

/** A claim, and what ranks it. */
export interface Verdict {
  claim: Claim;
  representative: Statement;
  evidence: Statement[];
  /** The statements of other claims, among others, that the verdict rests on. */
  consulted: Statement[];
  /** The representative's. */
  terms: Terms;
  /** What their weight is multiplied by, to rank it. */
  standing: number;
}

/** What was last told of a claim. */
interface ClaimRecord {
  digest: string;
  languages: string[];
}

/** A story's rows in the state. */
export class Tables {
  readonly heads: Table<Head>;
  readonly samples: Table<Sample<string>>;
  readonly origins: Table<Origin>;
  readonly statements: Table<StatementRecord>;
  readonly claims: Table<ClaimRecord>;

  constructor(state: State) {
    this.heads = state.table('compared');
    this.samples = state.table('compared-samples');
    this.origins = state.table('compared-articles');
    this.statements = state.table('statements');
    this.claims = state.table('claims');
  }
}

/** One story's statements and claims, in memory. It notes what changes, so that only that is written. */
export class ComparedStory {
  readonly id: string;
  readonly head: Head;
  readonly origins = new Map<string, Origin>();
  /** In the order of their ids. */
  readonly statements = new Map<number, Statement>();
  readonly byArticle = new Map<string, Statement[]>();
  readonly members = new Map<string, Set<Statement>>();
  readonly told = new Map<string, ClaimRecord>();
  readonly verdicts = new Map<string, Verdict>();
  /** The claims whose verdicts are out of date. */
  readonly stale = new Set<string>();
  /** The statements that may have to be placed, matched or moved. No other needs a look. */
  readonly unsettled = new Set<Statement>();
  readonly #watchers: Set<string>[] = [];
  readonly vocabulary = new Vocabulary(this.byArticle, this.watchArticles());
  readonly search = new StatementSearch((id) => this.statements.get(id));
  space: StorySpace | undefined;
  /** No statement has a claim, a match or a place, so none needs to be rid of them. */
  isDissolved = false;
  /** What had been checked when the verdicts were reached, as JSON. */
  checked = '';
  /** The ids of the statements that have changed since it was saved. */
  readonly unsaved = new Set<number>();
  /** The claims whose verdicts rest on each statement. */
  readonly #consulting = new WeakMap<Statement, Set<string>>();
  readonly #census = new Census();
  readonly #uncounted = this.watchArticles();

  constructor(tables: Tables, id: string) {
    this.id = id;
    this.head = tables.heads.get(id) ?? { stamp: id, nextId: 0, learned: [], figures: {} };
    const range = { prefix: this.key('') };
    for (const [, origin] of tables.origins.entries(range)) this.setOrigin(origin.id, origin);
    for (const [, record] of tables.statements.entries(range)) this.add(record);
    for (const [key, told] of tables.claims.entries(range))
      this.told.set(key.slice(range.prefix.length), told);
    this.unsaved.clear();
  }

  /** The key of one of the story's rows. */
  key(name: string): string {
    return `${encodeURIComponent(this.id)}/${name}`;
  }

  /** A set that has the id of each article, and gets it again whenever that changes or goes. Its owner empties it. */
  watchArticles(): Set<string> {
    const changed = new Set(this.origins.keys());
    this.#watchers.push(changed);
    return changed;
  }

  get cohorts(): Cohort[] {
    for (const id of this.#uncounted)
      this.#census.recount(id, this.origins.get(id), this.byArticle.get(id) ?? []);
    this.#uncounted.clear();
    return this.#census.cohorts;
  }

  /** To be called whenever an article is given, or without an origin is gone. */
  setOrigin(articleId: string, origin: Origin | undefined): void {
    if (origin) this.origins.set(articleId, origin);
    else this.origins.delete(articleId);
    for (const changed of this.#watchers) changed.add(articleId);
    for (const statement of this.byArticle.get(articleId) ?? []) this.unsettled.add(statement);
  }

  add(record: StatementRecord): void {
    const statement = new Statement(record, this.origins.get(record.articleId) as Origin);
    this.statements.set(record.id, statement);
    this.unsettled.add(statement);
    this.byArticle.set(record.articleId, [...(this.byArticle.get(record.articleId) ?? []), statement]);
    this.assign(statement, record.claim);
  }

  delete(statement: Statement): void {
    const { id, articleId } = statement.record;
    this.assign(statement, undefined);
    this.statements.delete(id);
    this.unsettled.delete(statement);
    this.search.delete(statement);
    const rest = this.byArticle.get(articleId)?.filter((other) => other !== statement) ?? [];
    if (rest.length > 0) this.byArticle.set(articleId, rest);
    else this.byArticle.delete(articleId);
  }

  /** Gives a statement its place in the story's space, or takes that away. */
  place(statement: Statement, meaning: Meaning | undefined): void {
    if (meaning !== statement.meaning)
      for (const changed of this.#watchers) changed.add(statement.record.articleId);
    statement.meaning = meaning;
    this.search.delete(statement);
    if (meaning) this.search.add(statement);
    else this.unsettled.add(statement);
  }

  /** Has it matched anew. */
  unmatch(statement: Statement): void {
    statement.record.matches = undefined;
    this.unsettled.add(statement);
    this.touch(statement);
  }

  /** Moves a statement to a claim, or out of all. */
  assign(statement: Statement, claim: string | undefined): void {
    const former = statement.record.claim ?? '';
    this.touch(statement);
    this.members.get(former)?.delete(statement);
    if (this.members.get(former)?.size === 0) this.members.delete(former);
    statement.record.claim = claim;
    if (claim) this.members.set(claim, (this.members.get(claim) ?? new Set<Statement>()).add(statement));
    this.touch(statement);
  }

  setVerdict(claim: string, verdict: Verdict | undefined): void {
    for (const statement of this.verdicts.get(claim)?.consulted ?? [])
      this.#consulting.get(statement)?.delete(claim);
    for (const statement of verdict?.consulted ?? [])
      this.#consulting.set(statement, (this.#consulting.get(statement) ?? new Set<string>()).add(claim));
    if (verdict) this.verdicts.set(claim, verdict);
    else this.verdicts.delete(claim);
  }

  /** To be called when a statement's record changes. */
  touch(statement: Statement): void {
    const { record } = statement;
    this.search.noteChange(statement);
    for (const claim of this.#consulting.get(statement) ?? []) this.stale.add(claim);
    this.unsaved.add(record.id);
    if (record.claim) this.stale.add(record.claim);
  }

  save(tables: Tables): void {
    tables.heads.set(this.id, this.head);
    for (const id of this.unsaved) {
      const statement = this.statements.get(id);
      if (statement) tables.statements.set(this.key(sortable(id)), statement.record);
      else tables.statements.delete(this.key(sortable(id)));
    }
    this.unsaved.clear();
  }

  drop(tables: Tables): void {
    tables.heads.delete(this.id);
    tables.samples.delete(this.id);
    for (const id of this.origins.keys()) tables.origins.delete(this.key(id));
    for (const id of this.statements.keys()) tables.statements.delete(this.key(sortable(id)));
    for (const id of this.told.keys()) tables.claims.delete(this.key(id));
  }
}
