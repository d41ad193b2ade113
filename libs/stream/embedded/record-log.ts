import { STAGES, type Topic, topics } from '../../events/index.ts';
import { type Packs, type Place, type Row, subjectOf } from '../packs/index.ts';
import type { SqliteFile } from '../sqlite/index.ts';
import type { Stage } from '../stage.ts';
import { type Delayed, delay } from '../state/index.ts';
import type { Output, RawRecord } from '../task/index.ts';

/** Few enough that removing them holds up no stage. */
const EXPIRE_AT_ONCE = 2000;

/** The clock is believed after a day, so that one which is wrong for less erases nothing. Sooner for a short retention. */
const doubtFor = (retention: number) => Math.min(86_400_000, retention / 30);

/** A read-only store of an earlier format has no places. */
type Stored = [
  seq: number,
  topic: string,
  key: string | null,
  time: number,
  replaces: number,
  ages: number,
  value: string | null,
  ...Partial<Place>,
];

function prepare(file: SqliteFile) {
  const position = '(SELECT seq FROM positions WHERE topic = ?1 AND stage = ?2)';
  return {
    append: file.prepare('INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)'),
    read: file.prepare<Stored>('SELECT * FROM records WHERE topic = ? AND seq > ? ORDER BY seq LIMIT ?'),
    inJournal: file.prepare<[seq: number, key: string, stays: number, ...place: [number, number, number]]>(
      `SELECT seq, key, replaces OR ages, pack, start, length FROM records
       WHERE seq > (SELECT seq FROM settled) AND pack < 0`,
    ),
    settled: file.prepare('UPDATE settled SET seq = (SELECT coalesce(max(seq), 0) FROM records)'),
    move: file.prepare('UPDATE records SET value = ?, pack = ?, start = ?, length = ? WHERE seq = ?'),
    end: file.prepare<[number]>('SELECT coalesce(max(seq), 0) FROM records WHERE topic = ?'),
    subscribe: file.prepare('INSERT OR IGNORE INTO positions VALUES (?, ?, 0)'),
    readers: file.prepare<[topic: string, stage: string]>('SELECT topic, stage FROM positions'),
    unsubscribe: file.prepare('DELETE FROM positions WHERE topic = ? AND stage = ?'),
    position: file.prepare<[number]>(`SELECT ${position}`),
    advance: file.prepare('UPDATE positions SET seq = ? WHERE topic = ? AND stage = ?'),
    lag: file.prepare<[number]>(
      `SELECT count(*) FROM (SELECT 1 FROM records WHERE topic = ?1 AND seq > ${position} LIMIT ?3)`,
    ),
    prune: file.prepare(
      'DELETE FROM records WHERE topic = ?1 AND seq <= (SELECT min(seq) FROM positions WHERE topic = ?1)',
    ),
    clock: file.prepare<[string]>('SELECT readings FROM clock'),
    setClock: file.prepare('UPDATE clock SET readings = ?'),
    // What was written after the oldest record that stays is younger, whatever the clock said.
    expire: file.prepare(
      `DELETE FROM records WHERE seq IN (
         SELECT seq FROM records AS r WHERE ages AND time < ?1
         AND +seq < coalesce((SELECT seq FROM records WHERE ages AND time >= ?1 ORDER BY time LIMIT 1), 9e18)
         AND NOT EXISTS (SELECT 1 FROM positions AS p WHERE p.topic = r.topic AND p.seq < r.seq) LIMIT ?2)`,
    ),
  };
}

/** Every topic, each with one partition, and how far each stage has read. Write within a transaction. */
export class RecordLog {
  readonly #sql: ReturnType<typeof prepare>;
  readonly #file: SqliteFile;
  readonly #packs: Packs;

  constructor(file: SqliteFile, packs: Packs) {
    this.#file = file;
    this.#packs = packs;
    this.#sql = prepare(file);
  }

  append(outputs: readonly Output[], time: number): void {
    this.#packs.store(this.rowsOf(outputs, time));
  }

  /** For records that are appended in a commit of `PackedStore`. */
  rowsOf(outputs: readonly Output[], time: number): Row[] {
    return outputs.map(({ topic, key, value }) => {
      const ages = topic.keep === 'for-a-time' || value === null;
      const replaces = topic.keep === 'latest-by-key';
      // A pack would keep a login that was removed for a day more.
      const isPacked = value?.startsWith('{') && !topic.holdsSecrets;
      return {
        value: isPacked ? Buffer.from(value as string) : null,
        subject: subjectOf(key),
        isPassing: topic.keep === 'until-consumed',
        write: (place) => {
          const inline = place[0] === null ? value : null;
          this.#sql.append.run(topic.name, key, time, Number(replaces), Number(ages), inline, ...place);
        },
      };
    });
  }

  /** The records whose values are in the journal. They must be stored in the same transaction. */
  takeFromJournal(): Row[] {
    const found = this.#sql.inJournal.all();
    this.#sql.settled.run();
    // An article's record goes with the story that has a part under its id.
    const parts = found.map(([, key]) => key.split('/')).filter(({ length }) => length > 1);
    const homes = new Map(parts.map((names) => [names.at(-1), names[0]]));
    return found.map(([seq, key, stays, ...former]) => {
      const value = this.#packs.read(...former);
      return {
        value,
        subject: homes.get(key) ?? subjectOf(key),
        isPassing: !stays,
        write: (place) => this.#sql.move.run(place[0] === null ? value.toString() : null, ...place, seq),
      };
    });
  }

  read({ name: topic }: Topic, after: number, limit: number): RawRecord[] {
    // Another process may remove a record and its pack at any moment.
    return this.#file.atOneMoment(() =>
      this.#sql.read.all(topic, after, limit).map(([seq, , key, time, , , inline, pack, start, length]) => {
        const value = pack ? this.#packs.read(pack, start as number, length as number).toString() : inline;
        return { topic, partition: 0, offset: String(seq), key, value, time };
      }),
    );
  }

  end(topic: Topic): number {
    return this.#sql.end.get(topic.name)?.[0] ?? 0;
  }

  /** From now on the topic keeps whatever the stage has not consumed. */
  subscribe(topic: Topic, stage: string): void {
    this.#sql.subscribe.run(topic.name, stage);
  }

  /** Has nothing kept any more for a stage that no longer exists, or for one of these that no longer reads it. */
  dropFormerReaders(running: readonly Pick<Stage, 'name' | 'inputs'>[]): void {
    const isOurs = (topic: string) => Object.values(topics).some(({ name }) => name === topic);
    for (const [topic, stage] of this.#sql.readers.all()) {
      const inputs = running.find(({ name }) => name === stage)?.inputs;
      const reads =
        inputs?.some(({ name }) => name === topic) ??
        (STAGES.some((name) => name === stage) || !isOurs(topic));
      if (!reads) this.#sql.unsubscribe.run(topic, stage);
    }
  }

  /** The stage's next records, in the order in which they were written. */
  unread(inputs: readonly Topic[], stage: string, limit: number): RawRecord[] {
    return inputs
      .flatMap((topic) => this.read(topic, this.#sql.position.get(topic.name, stage)?.[0] ?? 0, limit))
      .sort((a, b) => Number(a.offset) - Number(b.offset))
      .slice(0, limit);
  }

  /** How many records the stage has yet to consume, counted no further than `limit`. */
  lag(topic: Topic, stage: string, limit = -1): number {
    return this.#sql.lag.get(topic.name, stage, limit)?.[0] ?? 0;
  }

  advance(topic: Topic, stage: string, last: RawRecord): void {
    this.#sql.advance.run(Number(last.offset), topic.name, stage);
    if (topic.keep === 'until-consumed') this.#sql.prune.run(topic.name);
  }

  /** Removes some consumed records that are past retention, and returns whether more may be left. */
  expire(now: number, retention: number): boolean {
    const hasSwept = this.#packs.sweep();
    const stored = this.#sql.clock.get()?.[0] ?? '{}';
    const clock = delay(JSON.parse(stored) as Delayed, now, now, doubtFor(retention));
    if (JSON.stringify(clock) !== stored) this.#sql.setClock.run(JSON.stringify(clock));
    if (clock.settled === undefined) return hasSwept;
    return this.#sql.expire.run(clock.settled - retention, EXPIRE_AT_ONCE) === EXPIRE_AT_ONCE || hasSwept;
  }
}
