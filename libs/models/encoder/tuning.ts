import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import { type Tensors, Weights } from './weights.ts';

/**
 * What a vector is to tell apart. One top cannot do both: the first pulls together all that is said about an event,
 * and the second pushes it apart.
 */
export const PURPOSES = ['stories', 'facts'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** Changes to a model's top layers, for each purpose. They ship in the package, and `scripts/tuning` makes them. */
export interface Tuning {
  /** It is part of the name of the vectors, so new weights need a new one. */
  name: string;
  layers: number;
  tops: Record<Purpose, { file: string; maxTokens: number }>;
}

const shipped = (name: string) => createRequire(import.meta.url).resolve(`#tuning/${name}`);

export const NEWS_TUNING: Tuning = {
  name: 'news-1',
  layers: 4,
  get tops() {
    return {
      stories: { file: shipped('stories.safetensors'), maxTokens: 64 },
      facts: { file: shipped('facts.safetensors'), maxTokens: 128 },
    };
  },
};

/** Differs whenever the weights do. */
export function checksumOf({ tops }: Tuning): string {
  return PURPOSES.reduce((sum, purpose) => crc32(readFileSync(tops[purpose].file), sum), 0).toString(16);
}

/** Runs an action on the base's tensors with a top's changes added, and on the top's weights for pooling tokens. */
export function withTop<T>(
  base: Tensors,
  file: string,
  use: (tuned: Tensors, pooling: Float32Array) => T,
): T {
  const changes = new Weights(file);
  function tensor(name: string): Float32Array {
    const tuned = base.tensor(name);
    const change = changes.has(`${name}.scales`) ? changes.scaledRows(name) : changes.tensor(name);
    for (let at = 0; at < tuned.length; at++) (tuned[at] as number) += change[at] as number;
    return tuned;
  }
  try {
    return use({ tensor }, changes.tensor('pooling.weight'));
  } finally {
    changes.close();
  }
}
