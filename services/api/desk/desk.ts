import {
  type DeskEntry,
  type Mute,
  muteKey,
  type NameCorrection,
  nameKey,
  type SavedWatch,
  topics,
  toTime,
  watchKey,
} from '../../../libs/events/index.ts';
import { mutedBy, parseQuery, type Test } from '../../../libs/news/queries/index.ts';
import { Names } from '../../../libs/news/subjects/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { defaultLimits, type Limits } from '../../../libs/platform/settings/index.ts';
import type { Cursor, Runtime } from '../../../libs/stream/index.ts';
import type { NameDraft, WatchDraft } from './drafts.ts';
import { corrected } from './names.ts';

export interface DeskSettings {
  destinations?: Record<string, unknown>;
  limits?: Pick<Limits, 'watches' | 'mutes' | 'names'>;
}

type Change = { key: string; value: DeskEntry | null };

/** The watches, mutes and corrections of names, as the `desk` topic has them, and the means to change them there. */
export class Desk {
  readonly #runtime: Runtime;
  readonly #settings: DeskSettings;
  readonly #entries = new Map<string, DeskEntry>();
  readonly #cursor: Cursor = {};
  #names: Names | undefined;
  #muted: Test | undefined;
  /** Changes take turns, so that each is checked against those before it. */
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(runtime: Runtime, settings: DeskSettings) {
    this.#runtime = runtime;
    this.#settings = settings;
  }

  /** Takes what is new on the topic: up to its end, or with `follow` until the signal. */
  async read(options: { follow: boolean; signal?: AbortSignal } = { follow: false }): Promise<this> {
    const records = this.#runtime.read(topics.desk, { ...options, after: { ...this.#cursor } });
    for await (const { key, value, partition, offset } of records) {
      // Two readings may overlap.
      if (key === null || Number(offset) <= Number(this.#cursor[partition] ?? -1)) continue;
      this.#cursor[partition] = offset;
      if ((value ?? this.#entries.get(key))?.kind === 'name') this.#names = undefined;
      if (value) this.#entries.set(key, value);
      else this.#entries.delete(key);
      this.#muted = undefined;
    }
    return this;
  }

  get names(): Names {
    this.#names ??= new Names(this.corrections);
    return this.#names;
  }

  /** By name. */
  get corrections(): NameCorrection[] {
    return [...this.#entries.values()].flatMap(correctionOf).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** By name. */
  get watches(): SavedWatch[] {
    return [...this.#entries.values()].flatMap(watchOf).sort((a, b) => a.name.localeCompare(b.name));
  }

  watch(name: string): SavedWatch | undefined {
    return watchOf(this.#entries.get(watchKey(name.trim())))[0];
  }

  get mutes(): Mute[] {
    return [...this.#entries.values()]
      .flatMap((entry) => (entry.kind === 'mute' ? [{ of: entry.of, value: entry.value }] : []))
      .sort((a, b) => muteKey(a).localeCompare(muteKey(b)));
  }

  /** What a story passes if it is muted. */
  get muted(): Test {
    this.#muted ??= mutedBy(this.mutes, this.names);
    return this.#muted;
  }

  get destinations(): string[] {
    return Object.keys(this.#settings.destinations ?? {});
  }

  /** Saves a watch, in place of the one named `formerly` if there is one. `check` may refuse, once the desk is current. */
  async saveWatch(draft: WatchDraft, formerly = draft.name, check = () => {}): Promise<SavedWatch> {
    const { name, query, alerts } = draft;
    parseQuery(query);
    const unknown = alerts?.to.find((each) => !this.destinations.includes(each));
    if (unknown !== undefined)
      throw new UsageError(
        `no destination is named ${unknown}; there are: ${this.destinations.join(', ') || 'none'}`,
      );
    await this.#change(() => {
      check();
      const before = this.watch(formerly);
      if (!before) this.#requireRoom('watches', this.watches.length);
      const isRenamed = before && watchKey(before.name) !== watchKey(name);
      // Whatever lets more stories alert begins anew, or those of the last days would all alert at once.
      const isAsStrict = !alerts || (before?.alerts && alerts.minPublishers >= before.alerts.minPublishers);
      const saved = before?.query === query && isAsStrict && !isRenamed ? before.saved : toTime(Date.now());
      const wished = alerts && { alerts: { ...alerts, to: [...new Set(alerts.to)] } };
      return [
        { key: watchKey(name), value: { kind: 'watch', name, query, saved, ...wished } },
        ...(isRenamed ? [{ key: watchKey(before.name), value: null }] : []),
      ];
    });
    return this.watch(name) as SavedWatch;
  }

  /** Tells whether there was one. */
  removeWatch(name: string): Promise<boolean> {
    return this.#remove(() => [watchKey(name.trim())]);
  }

  async addMute({ of, value }: Mute): Promise<Mute> {
    const mute = { of, value: of === 'topic' ? value.toLowerCase() : value };
    await this.#change(() => {
      if (!this.#entries.has(muteKey(mute))) this.#requireRoom('mutes', this.mutes.length);
      return [{ key: muteKey(mute), value: { kind: 'mute', ...mute } }];
    });
    return mute;
  }

  /** A name is unmuted in whichever spelling it was muted. Tells whether it was. */
  removeMute(mute: Mute): Promise<boolean> {
    const idsOf = ({ of, value }: Mute) => (of === 'entity' ? this.names.idsOf(value) : []);
    // Two people have the id of their family name in common, but neither has it first.
    const means = (one: Mute, other: Mute) => idsOf(one).includes(idsOf(other)[0] ?? '');
    return this.#remove(() =>
      [mute, ...this.mutes.filter((other) => means(mute, other) || means(other, mute))].map(muteKey),
    );
  }

  async correctName(draft: NameDraft): Promise<NameCorrection> {
    let key = '';
    await this.#change(() => {
      const { corrections } = this;
      const correction = corrected(draft, corrections);
      key = nameKey(correction.id);
      if (!this.#entries.has(key)) this.#requireRoom('names', corrections.length);
      return [{ key, value: { kind: 'name', ...correction } }];
    });
    return correctionOf(this.#entries.get(key))[0] as NameCorrection;
  }

  /** Takes back the correction of a name, given by its id or a spelling. Tells whether there was one. */
  resetName(name: string): Promise<boolean> {
    return this.#remove(() => [nameKey(this.names.idToCorrect(name))]);
  }

  #requireRoom(limit: 'watches' | 'mutes' | 'names', count: number): void {
    if (count < (this.#settings.limits ?? defaultLimits)[limit]) return;
    throw new UsageError(`there are ${count} ${limit}, the most that limits.${limit} allows`);
  }

  #remove(keys: () => string[]): Promise<boolean> {
    return this.#change(() =>
      [...new Set(keys())].filter((key) => this.#entries.has(key)).map((key) => ({ key, value: null })),
    );
  }

  #change(decide: () => Change[]): Promise<boolean> {
    const change = this.#lastChange.then(async () => {
      await this.read();
      const changes = decide();
      if (changes.length === 0) return false;
      await this.#runtime.publish(topics.desk, changes);
      await this.read();
      return true;
    });
    this.#lastChange = change.catch(() => {});
    return change;
  }
}

function correctionOf(entry: DeskEntry | undefined): NameCorrection[] {
  if (entry?.kind !== 'name') return [];
  const { kind, ...correction } = entry;
  return [correction];
}

function watchOf(entry: DeskEntry | undefined): SavedWatch[] {
  if (entry?.kind !== 'watch') return [];
  const { kind, ...watch } = entry;
  return [watch];
}
