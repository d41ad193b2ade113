import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Topic } from '../../events/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Telemetry } from '../../platform/telemetry/index.ts';
import { PackedStore, Packs } from '../packs/index.ts';
import type { Cursor, Message, ReadOptions, Running, Runtime, StoredRecord } from '../runtime.ts';
import { type Lock, SqliteFile, tryLock } from '../sqlite/index.ts';
import type { Stage } from '../stage.ts';
import { Alarm, decode, encode, type Safeguards, TICK_INTERVAL } from '../task/index.ts';
import { STORE_FORMAT, storeIn } from './format.ts';
import { Pipeline } from './pipeline.ts';
import { RecordLog } from './record-log.ts';

const READ_PAGE = 256;

const lockIn = (folder: string) => join(folder, 'monitor.lock');

/** Another process runs stages on the folder. */
export class StoreInUse extends Failure {}

export interface EmbeddedOptions {
  folder: string;
  /** How long consumed records of `for-a-time` topics stay, in milliseconds. */
  retention: number;
  telemetry: Telemetry;
  /** Claims the store for its stages at once, so that a second monitor is refused before it changes anything. */
  exclusive?: boolean;
  /** With `exclusive`: throws away what the store held. */
  fresh?: boolean;
}

/** Topics and state in one SQLite file. Many processes may read and publish; one may run stages. */
export function openEmbeddedRuntime(options: EmbeddedOptions): Runtime {
  return new EmbeddedRuntime(options);
}

class EmbeddedRuntime implements Runtime {
  readonly #options: EmbeddedOptions;
  readonly #file: SqliteFile;
  readonly #packs: Packs;
  readonly #log: RecordLog;
  readonly #changes = new Alarm();
  #pipeline: Pipeline | undefined;
  /** While it runs stages. The journal belongs to whoever does. */
  #packed: PackedStore | undefined;
  #lock: Lock | undefined;
  #closed = false;

  constructor(options: EmbeddedOptions) {
    this.#options = options;
    const path = storeIn(options.folder);
    if (options.exclusive) this.#claim();
    if (options.exclusive && options.fresh)
      for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
    this.#file = new SqliteFile(path, STORE_FORMAT, () => this.#refuseUpgradeInUse());
    this.#packs = new Packs(this.#file);
    this.#log = new RecordLog(this.#file, this.#packs);
  }

  async publish<T>(topic: Topic<T>, messages: readonly Message<T>[]): Promise<void> {
    await this.#pipeline?.roomOn(topic);
    const outputs = messages.map(({ key, value }) => encode(topic, key, value));
    // By way of the journal, an article is packed with its story.
    if (this.#packed && topic.keep === 'for-a-time')
      this.#packed.commit('', [], { rows: this.#log.rowsOf(outputs, Date.now()) });
    else this.#file.transaction(() => this.#log.append(outputs, Date.now()));
    this.#pipeline?.wake();
    this.#changes.ring();
  }

  async *read<T>(
    topic: Topic<T>,
    { after, follow, keys, signal }: ReadOptions,
  ): AsyncIterable<StoredRecord<T>> {
    const ended = () => this.#closed || signal?.aborted;
    let position = Number(after?.[0] ?? 0);
    while (!ended()) {
      const page = this.#log.read(topic, position, READ_PAGE);
      for (const { key, value, time, partition, offset } of page) {
        if (ended()) return;
        position = Number(offset);
        if (keys && !keys(key ?? '')) continue;
        const decoded = decode(topic, value);
        if ('value' in decoded) yield { key, value: decoded.value, time, partition, offset };
      }
      // A page that is not full ends where a commit does, so a reader that stops there sees each commit whole.
      if (page.length === READ_PAGE) await setImmediate();
      else if (!follow) return;
      else if (page.length === 0) await this.#changes.sleep(TICK_INTERVAL);
    }
  }

  async end(topic: Topic): Promise<Cursor> {
    return { 0: String(this.#log.end(topic)) };
  }

  async start(stages: readonly Stage[], safeguards: Safeguards = {}): Promise<Running> {
    const { retention, telemetry } = this.#options;
    if (stages.length > 0) this.#claim();
    this.#file.transaction(() => {
      this.#log.dropFormerReaders(stages);
      for (const { name, inputs } of stages) for (const topic of inputs) this.#log.subscribe(topic, name);
    });
    const onEnd = () => this.#release();
    const packed = new PackedStore(this.#file, this.#packs, () => this.#log.takeFromJournal());
    if (stages.length > 0) {
      packed.recover();
      this.#packed = packed;
    }
    const store = { file: this.#file, packed, log: this.#log, changes: this.#changes };
    this.#pipeline = new Pipeline(stages, { ...store, ...safeguards, retention, telemetry, onEnd });
    return this.#pipeline;
  }

  async close(): Promise<void> {
    await this.#pipeline?.stop();
    this.#closed = true;
    this.#changes.ring();
    this.#file.close();
    this.#release();
  }

  /** A monitor of an earlier release would go on, and take the values of a later format for missing. */
  #refuseUpgradeInUse(): void {
    const { folder } = this.#options;
    if (this.#lock) return;
    const lock = tryLock(lockIn(folder));
    lock?.release();
    if (lock) return;
    throw new Failure(
      `a monitor of an earlier release is running on ${folder}. Stop it, so that this release can upgrade the store; backup works beside it`,
    );
  }

  #claim(): void {
    const { folder } = this.#options;
    this.#lock ??= tryLock(lockIn(folder));
    if (this.#lock) return;
    throw new StoreInUse(
      `another monitor is running on ${folder}. Stop it, or give this one a folder of its own with --data; ` +
        'publish, tail and stories work beside it',
    );
  }

  #release(): void {
    this.#packed = undefined;
    this.#lock?.release();
    this.#lock = undefined;
  }
}
