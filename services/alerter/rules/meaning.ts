import type { Headline } from '../../../libs/events/index.ts';
import { type Encoder, type EncoderSource, vectorsOfHeadlines } from '../../../libs/models/encoder/index.ts';
import { PassingFailure } from '../../../libs/platform/errors/index.ts';
import { dot } from '../../../libs/vectors/dense/index.ts';
import type { WatchedStory } from '../story.ts';
import type { Rule } from './settings.ts';

/** Enough of a story's latest headlines to tell what it is about. */
const HEADLINES_FOR_MEANING = 8;

/** How long an encoder that has failed is left alone. Each try may hold up other alerts for some seconds. */
const REST = 30_000;

/** The encoder, for rules that go by meaning. They wait while it cannot be had, and the other rules go on. */
export class Meaning {
  readonly #source: EncoderSource;
  readonly #now: () => number;
  #failedAt = Number.NEGATIVE_INFINITY;

  constructor(source: EncoderSource, now: () => number) {
    this.#source = source;
    this.#now = now;
  }

  get isAvailable(): boolean {
    return this.#source() !== undefined && Math.abs(this.#now() - this.#failedAt) >= REST;
  }

  /** Undefined if it cannot be told now. */
  async tell(question: (encoder: Encoder) => Promise<boolean>): Promise<boolean | undefined> {
    const encoder = this.#source();
    if (!encoder || !this.isAvailable) return undefined;
    try {
      return await question(encoder);
    } catch (error) {
      if (!(error instanceof PassingFailure)) throw error;
      this.#failedAt = this.#now();
      return undefined;
    }
  }
}

export function headlinesOf({ head, reports }: WatchedStory): Headline[] {
  const titled = reports().flatMap(({ title, meaning }) => (title ? { title, meaning } : []));
  const headlines =
    titled.length > 0 ? titled : Object.values(head.title).map(({ text }) => ({ title: text }));
  return headlines.slice(-HEADLINES_FOR_MEANING);
}

/** It goes by the mean cosine of the closer half of the headlines, so that neither a stray nor a vague one decides. */
export async function isAbout(
  headlines: readonly Headline[],
  { about, minSimilarity }: Rule,
  encoder: Encoder,
): Promise<boolean> {
  if (about === undefined) return true;
  const [wanted] = await encoder.encode([about]);
  const vectors = (await vectorsOfHeadlines(encoder, headlines)).filter((vector) => vector !== undefined);
  const cosines = vectors.map((vector) => dot(vector, wanted as Float32Array)).sort((a, b) => b - a);
  const closer = cosines.slice(0, Math.ceil(cosines.length / 2));
  return closer.reduce((sum, cosine) => sum + cosine, 0) / closer.length >= minSimilarity;
}
