import { hash } from 'node:crypto';
import { keepLatest, setLatest } from '../../platform/collections/index.ts';
import type { EncodeOptions, Encoder } from './encoder.ts';

/** The vectors of some 20,000 texts at the built-in model's width. */
const CAPACITY_BYTES = 32e6;

interface Entry {
  vector: Promise<Float32Array>;
  /** It is still waiting in the background, where an urgent caller must not wait with it. */
  delayed: boolean;
}

/** An encoder that does not encode again what it is encoding, or encoded recently. */
export function memoized(encoder: Encoder, capacity = CAPACITY_BYTES / (4 * encoder.dimensions)): Encoder {
  /** By the hash of the text, which holds no long string alive. The least recently used comes first. */
  const entries = new Map<string, Entry>();

  function request(missing: Map<string, string>, options: EncodeOptions): void {
    const { background = false } = options;
    const vectors = encoder.encode([...missing.values()], options);
    [...missing.keys()].forEach((key, index) => {
      const entry = { vector: vectors.then((all) => all[index] as Float32Array), delayed: background };
      entries.set(key, entry);
      entry.vector.then(
        () => {
          entry.delayed = false;
        },
        () => entries.delete(key),
      );
    });
  }

  function use(key: string): Promise<Float32Array> {
    const entry = entries.get(key) as Entry;
    setLatest(entries, key, entry);
    return entry.vector;
  }

  return {
    name: encoder.name,
    dimensions: encoder.dimensions,
    isTuned: encoder.isTuned,
    async encode(texts, { background = false, purpose } = {}) {
      const missing = new Map<string, string>();
      const keys = texts.map((text) => {
        const key = hash('sha256', text, 'base64') + (encoder.isTuned ? purpose : '');
        const entry = entries.get(key);
        if (!entry || (entry.delayed && !background)) missing.set(key, text);
        return key;
      });
      if (missing.size > 0) request(missing, { background, purpose });
      const vectors = Promise.all(keys.map(use));
      keepLatest(entries, capacity);
      // Copies, since a caller may change its own.
      return (await vectors).map((vector) => vector.slice());
    },
    close: () => encoder.close(),
  };
}
