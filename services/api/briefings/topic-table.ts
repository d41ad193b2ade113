import type { Topic } from '../../../libs/events/index.ts';
import type { Cursor, Runtime } from '../../../libs/stream/index.ts';

/** A compacted topic in memory, read further whenever it is asked for. */
export class TopicTable<T> {
  readonly #runtime: Runtime;
  readonly #topic: Topic<T | null>;
  readonly #keeps: 'first' | 'latest';
  readonly #rows = new Map<string, T>();
  readonly #cursor: Cursor = {};

  constructor(runtime: Runtime, topic: Topic<T | null>, keeps: 'first' | 'latest' = 'latest') {
    this.#runtime = runtime;
    this.#topic = topic;
    this.#keeps = keeps;
  }

  /** In the order in which their keys came. It never gives a part: the signal makes it throw. */
  async rows(signal: AbortSignal): Promise<ReadonlyMap<string, T>> {
    const options = { after: { ...this.#cursor }, follow: false, signal };
    for await (const { key, value, partition, offset } of this.#runtime.read(this.#topic, options)) {
      this.#cursor[partition] = offset;
      if (key === null) continue;
      if (value === null) this.#rows.delete(key);
      else if (this.#keeps === 'latest' || !this.#rows.has(key)) this.#rows.set(key, value);
    }
    signal.throwIfAborted();
    return this.#rows;
  }
}
