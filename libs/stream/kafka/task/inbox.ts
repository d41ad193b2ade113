import { Alarm } from '../../task/index.ts';
import { idOf, type KafkaRecord, type Offsets, type Reader } from '../client/index.ts';

/** A task's input, fetched ahead while it works. A record stays until its commit. */
export class Inbox {
  readonly #reader: Reader;
  readonly #enough: number;
  readonly #room = new Alarm();
  #records: KafkaRecord[] = [];
  #fetched: Offsets;
  #failure: unknown;
  #closed = false;

  /** Fetches whenever it holds fewer than `enough` records, and calls `onNews` after each fetch. */
  constructor(reader: Reader, enough: number, onNews: () => void) {
    this.#reader = reader;
    this.#enough = enough;
    this.#fetched = reader.positions;
    this.#fill(onNews).catch((error) => {
      this.#failure = error;
      onNews();
    });
  }

  get size(): number {
    return this.#records.length;
  }

  /** Throws if fetching has failed. */
  first(count: number): KafkaRecord[] {
    if (this.#failure) throw this.#failure;
    return this.#records.slice(0, count);
  }

  /** Where to resume once the first `count` records are committed. */
  positionsAfter(count: number): Offsets {
    const next: Offsets = {};
    for (const record of this.#records.slice(count)) next[idOf(record)] ??= record.offset;
    return { ...this.#fetched, ...next };
  }

  drop(count: number): void {
    this.#records = this.#records.slice(count);
    this.#room.ring();
  }

  /** A fetch under way ends with its connection. */
  close(): void {
    this.#closed = true;
    this.#room.ring();
  }

  async #fill(onNews: () => void): Promise<void> {
    while (!this.#closed) {
      if (this.#records.length >= this.#enough) {
        await this.#room.sleep(60_000);
        continue;
      }
      const records = await this.#reader.next();
      this.#records = this.#records.concat(records);
      this.#fetched = this.#reader.positions;
      onNews();
    }
  }
}
