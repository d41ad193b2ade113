import { type DeskEntry, type Mute, type SavedWatch, watchKey } from '../../../libs/events/index.ts';
import {
  asksForRoutine,
  isMuted,
  type Matcher,
  matcherOf,
  parseQuery,
  QueryIndex,
  queryOfFilters,
  ROUTINE,
  type Searchable,
} from '../../../libs/news/queries/index.ts';
import { Names } from '../../../libs/news/subjects/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import type { Task } from '../../../libs/stream/index.ts';
import type { Table } from '../../../libs/stream/state/index.ts';
import type { Reporter } from '../reporter.ts';
import type { AlerterSettings } from '../settings.ts';
import { type Rule, ruleSchema } from './settings.ts';

const PLAIN_RULE = ruleSchema.parse({});

/** A watch that alerts, as the `new-story` rule that it amounts to. */
export interface Watch {
  rule: Rule;
  /** In milliseconds. */
  saved: number;
  /** Those that the alerter heard of later have higher ones. */
  serial: number;
  takesRoutine: boolean;
}

/** All that users have asked for: the rules of the configuration, and the watches and mutes of the `desk` topic. */
export class Desk {
  readonly #task: Task;
  readonly #settings: AlerterSettings & { languages: readonly string[] };
  readonly #reporter: Reporter;
  readonly #entries: Table<{ entry: DeskEntry; serial: number }>;
  readonly #serials: Table<number>;
  readonly #watches = new Map<string, Watch>();
  #names!: Names;
  #index!: QueryIndex<string>;
  #rules!: Map<string, { matcher: Matcher; takesRoutine: boolean }>;
  #mutes: Mute[] | undefined;
  /** No watch has a higher serial, was saved later, or alerts at fewer publishers. */
  readonly bounds = { serial: 0, saved: 0, minPublishers: Number.POSITIVE_INFINITY };

  constructor(
    task: Task,
    {
      settings,
      reporter,
    }: { settings: AlerterSettings & { languages: readonly string[] }; reporter: Reporter },
  ) {
    this.#task = task;
    this.#settings = settings;
    this.#reporter = reporter;
    this.#entries = task.state.table('desk');
    this.#serials = task.state.table('desk-serial');
    this.#load();
  }

  take(key: string, entry: DeskEntry | null): void {
    const before = this.#entries.get(key);
    if (!entry) this.#entries.delete(key);
    else {
      const isEdit =
        entry.kind === 'watch' && before?.entry.kind === 'watch' && before.entry.saved === entry.saved;
      this.#entries.set(key, {
        entry,
        serial: isEdit && this.#watches.has(key) ? before.serial : this.#nextSerial(),
      });
    }
    const kind = (entry ?? before?.entry)?.kind;
    if (kind === 'watch') this.#setWatch(key);
    else if (kind === 'mute') this.#mutes = undefined;
    else if (kind) this.#load();
  }

  get hasWatches(): boolean {
    return this.#watches.size > 0;
  }

  watches(): Iterable<Watch> {
    return this.#watches.values();
  }

  /** The watches whose query the story matches, each with why. Routine stories and mutes are not looked at. */
  watchesOf(story: Searchable): [Watch, why: string][] {
    return [...this.#index.matches(story)].map(([key, why]) => [this.#watches.get(key) as Watch, why]);
  }

  /** Why the story passes the query and filters of a rule of the configuration; undefined if it does not. */
  match(rule: Rule, story: Searchable): string | undefined {
    const { matcher, takesRoutine } = this.#rules.get(rule.name) ?? {};
    return this.hides(story, takesRoutine) ? undefined : matcher?.(story);
  }

  hides(story: Searchable, takesRoutine = false): boolean {
    return (!takesRoutine && story.labels.has(ROUTINE)) || this.isMuted(story);
  }

  isMuted(story: Searchable): boolean {
    this.#mutes ??= this.#all('mute');
    return this.#mutes.length > 0 && isMuted(story, this.#mutes, this.#names);
  }

  #load(): void {
    this.#names = new Names(this.#all('name'));
    const context = { readers: this.#settings.languages, names: this.#names };
    this.#rules = new Map(
      this.#settings.alerts.map((rule) => {
        const query = queryOfFilters(rule, ...(rule.query === undefined ? [] : [parseQuery(rule.query)]));
        const takesAll = query.kind === 'all' && query.of.length === 0;
        const matcher = takesAll ? () => '' : matcherOf(query, context);
        return [rule.name, { matcher, takesRoutine: rule.routine || asksForRoutine(query) }];
      }),
    );
    this.#index = new QueryIndex(context);
    for (const [key, { entry }] of this.#entries.entries()) if (entry.kind === 'watch') this.#setWatch(key);
  }

  #setWatch(key: string): void {
    const { entry, serial = 0 } = this.#entries.get(key) ?? {};
    this.#watches.delete(key);
    this.#index.delete(key);
    const problem = entry?.kind === 'watch' ? this.#addWatch(key, entry, serial) : undefined;
    this.#task.afterCommit(() => this.#reporter.watched(key, problem));
  }

  /** Tells what is amiss with it. */
  #addWatch(
    key: string,
    { name, query: text, saved, alerts }: SavedWatch,
    serial: number,
  ): string | undefined {
    if (!alerts) return undefined;
    let query: ReturnType<typeof parseQuery>;
    try {
      query = parseQuery(text);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return `the watch ${name} does not alert: ${error.message}`;
    }
    const { minPublishers } = alerts;
    const to = [...new Set(alerts.to)];
    const rule = { ...PLAIN_RULE, name, to, minPublishers, watchKey: `${watchKey(name)} ${saved}` };
    const watch = { rule, saved: Date.parse(saved), serial, takesRoutine: asksForRoutine(query) };
    this.#watches.set(key, watch);
    this.#index.set(key, query);
    const { bounds } = this;
    bounds.serial = Math.max(bounds.serial, serial);
    bounds.saved = Math.max(bounds.saved, watch.saved);
    bounds.minPublishers = Math.min(bounds.minPublishers, minPublishers);
    const unknown = to.filter((destination) => !Object.hasOwn(this.#settings.destinations, destination));
    return unknown.length > 0
      ? `the watch ${name} alerts to ${unknown.join(', ')}, which the configuration lacks: add that to destinations, or edit the watch`
      : undefined;
  }

  #all<Kind extends DeskEntry['kind']>(kind: Kind): (DeskEntry & { kind: Kind })[] {
    const entries = [...this.#entries.entries()].map(([, { entry }]) => entry);
    return entries.filter((entry): entry is DeskEntry & { kind: Kind } => entry.kind === kind);
  }

  #nextSerial(): number {
    const serial = (this.#serials.get('latest') ?? 0) + 1;
    this.#serials.set('latest', serial);
    return serial;
  }
}
