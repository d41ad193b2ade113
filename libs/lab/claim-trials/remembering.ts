import type { Encoder } from '../../models/encoder/index.ts';

/** An encoder that encodes no text twice, for fits that each read the same lines. */
export function remembering(encoder: Encoder): Encoder {
  const known = new Map<string, Float32Array>();
  return {
    name: encoder.name,
    dimensions: encoder.dimensions,
    isTuned: encoder.isTuned,
    async encode(texts, options) {
      const keyOf = (text: string) => `${options?.purpose} ${text}`;
      const fresh = [...new Set(texts)].filter((text) => !known.has(keyOf(text)));
      for (const [at, vector] of (await encoder.encode(fresh, options)).entries())
        known.set(keyOf(fresh[at] ?? ''), vector);
      return texts.map((text) => known.get(keyOf(text)) as Float32Array);
    },
    close: () => encoder.close(),
  };
}
