import { type DeadLetter, type Resent, topics } from '../../../libs/events/index.ts';
import { messageOf } from '../../../libs/platform/errors/index.ts';
import { deadLetters } from '../../../libs/stream/dead-letters/index.ts';
import { deadLetter, type Runtime, type StoredRecord, type Watch } from '../../../libs/stream/index.ts';
import { isFaultOfFile, type SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { Arrival } from './follower.ts';

/** What the API's dead letters give as their stage. */
export const API_STAGE = 'api';

const REPORT_AT_ONCE = 200;

const placeOf = ({ topic, partition, offset }: DeadLetter['origin']) => `${topic}/${partition}/${offset}`;

/** A part of a story stands for its key, and gives way to the next. An event stands for itself. */
const nameOf = (origin: DeadLetter['origin'], key: string | null) =>
  origin.topic === topics.storyParts.name ? `part ${key}` : placeOf(origin);

const originOf = ({ topic, record }: Arrival) => ({ ...record, topic: topics[topic].name });

/** What the watch knows the taking of a record by. */
const workOf = (arrival: Arrival) => `${API_STAGE} ${placeOf(originOf(arrival))}`;

interface Taker {
  take(arrival: Arrival): void;
  /** After one or more records, in the same transaction. */
  finish(): void;
}

/** Keeps the records that bring out a bug or a hang from holding up the rest, and keeps them for a release that is mended. */
export class SetAside {
  readonly #file: SqliteFile;
  readonly #taker: Taker;
  readonly #watch: Watch | undefined;
  readonly #sql;

  constructor(file: SqliteFile, taker: Taker, watch?: Watch) {
    this.#file = file;
    this.#taker = taker;
    this.#watch = watch;
    this.#sql = {
      put: file.prepare('INSERT OR REPLACE INTO set_aside VALUES (?, ?, ?, ?)'),
      remove: file.prepare('DELETE FROM set_aside WHERE name = ?'),
      harmless: file.prepare<[string]>('SELECT arrival FROM set_aside WHERE NOT fatal ORDER BY rowid'),
      pardon: file.prepare<[string]>('UPDATE set_aside SET fatal = 0 WHERE name = ? RETURNING arrival'),
      takeBack: file.prepare('INSERT OR IGNORE INTO taken_back VALUES (?)'),
      unreported: file.prepare<[string]>(
        `SELECT letter FROM set_aside WHERE letter IS NOT NULL LIMIT ${REPORT_AT_ONCE}`,
      ),
      reported: file.prepare('UPDATE set_aside SET letter = NULL WHERE letter = ?'),
    };
  }

  /** Takes each record wholly or not at all. Call it within a transaction. */
  takeAll(arrivals: readonly Arrival[]): void {
    if (!this.#attempt(arrivals)) return;
    for (const arrival of arrivals) {
      const fault = this.#attempt([arrival]);
      if (!fault) continue;
      const raw = { ...originOf(arrival), value: JSON.stringify(arrival.record.value) };
      const blame = this.#watch?.blameOf(workOf(arrival));
      const cause = blame ?? `unexpected error: ${messageOf(fault.error)}`;
      const letter = deadLetter(API_STAGE, raw, cause, Date.now(), true);
      this.#sql.put.run(nameOf(raw, raw.key), JSON.stringify(arrival), JSON.stringify(letter), blame ? 1 : 0);
    }
  }

  /** Tries once more those that no later record has replaced, as this release may be mended. Not the fatal ones. */
  retry(): void {
    const arrivals = this.#sql.harmless.all().map(([text]): Arrival => JSON.parse(text));
    this.#file.transaction(() => this.takeAll(arrivals));
  }

  /** Takes one that was sent again, unless a later record has replaced it. If it fails, it is reported anew. */
  takeBack({ key: letter, value: { stage, origin, key } }: StoredRecord<Resent>): void {
    if (stage !== API_STAGE) return;
    // Committed first, so that a letter gives one more chance, and no more, to a record that ends the process.
    const pardoned = this.#file.transaction(() =>
      this.#sql.takeBack.run(letter) > 0 ? this.#sql.pardon.all(nameOf(origin, key)) : [],
    );
    for (const [text] of pardoned) {
      const arrival: Arrival = JSON.parse(text);
      this.#watch?.clear(workOf(arrival));
      this.#file.transaction(() => this.takeAll([arrival]));
    }
  }

  /** Puts a few on `dead-letters`, and gives them. Another copy, or a read model before this one, may have done so. */
  async report(runtime: Runtime, signal: AbortSignal): Promise<DeadLetter[]> {
    const texts = this.#sql.unreported.all().map(([text]) => text);
    if (texts.length === 0) return [];
    const known = new Set<string>();
    for await (const { stage, origin } of deadLetters(runtime, signal))
      if (stage === API_STAGE) known.add(placeOf(origin));
    signal.throwIfAborted();
    const letters = texts.map((text): DeadLetter => JSON.parse(text));
    const fresh = letters.filter(({ origin }) => !known.has(placeOf(origin)));
    const messages = fresh.map((letter) => ({ key: placeOf(letter.origin), value: letter }));
    if (messages.length > 0) await runtime.publish(topics.deadLetters, messages);
    signal.throwIfAborted();
    this.#file.transaction(() => {
      for (const text of texts) this.#sql.reported.run(text);
    });
    return fresh;
  }

  /** Gives the fault, if the records have one. That of the disk is thrown, and blames none of them. */
  #attempt(arrivals: readonly Arrival[]): { error: unknown } | undefined {
    this.#file.exec('SAVEPOINT taking');
    try {
      for (const arrival of arrivals) {
        this.#takeWatched(arrival);
        this.#sql.remove.run(nameOf(originOf(arrival), arrival.record.key));
      }
      this.#taker.finish();
    } catch (error) {
      if (isFaultOfFile(error)) throw error;
      this.#file.exec('ROLLBACK TO taking; RELEASE taking');
      return { error };
    }
    this.#file.exec('RELEASE taking');
    return undefined;
  }

  /** After a hang or a crash, the watch is told of each record, so that the next one names its cause. */
  #takeWatched(arrival: Arrival): void {
    if (!this.#watch?.careful) {
      this.#taker.take(arrival);
      return;
    }
    const blame = this.#watch.blameOf(workOf(arrival));
    if (blame) throw new Error(blame);
    const errors: unknown[] = [];
    // It is done when `during` returns, as it must be within a transaction.
    void this.#watch.during(workOf(arrival), async () => {
      try {
        this.#taker.take(arrival);
      } catch (error) {
        errors.push(error);
      }
    });
    if (errors.length > 0) throw errors[0];
  }
}
