import { Failure } from '../../platform/errors/index.ts';
import { type Passage, Untranslatable } from './backend.ts';
import type { Priority } from './queue.ts';
import type { Translator } from './translator.ts';

export interface Attempt {
  /** For each passage: its translation, null if it will get none, or undefined if it may be asked for again. */
  translations: (string | null | undefined)[];
  /** Why some are undefined, unless the signal alone is why. */
  failure?: string;
}

/** Translates as much as can be before the signal, for a caller to whom translation is optional. */
export async function attemptAll(
  translator: Translator,
  passages: readonly (Passage & Priority)[],
  signal?: AbortSignal,
): Promise<Attempt> {
  const attempt: Attempt = { translations: passages.map(() => undefined) };
  if (signal?.aborted) return attempt;
  const all = passages.map(async ({ text, from, to, ...priority }, at) => {
    try {
      attempt.translations[at] = await translator.translate({ text, from, to }, { ...priority, signal });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error instanceof Untranslatable) attempt.translations[at] = null;
      else attempt.failure ??= error.message;
    }
  });
  let stop = () => {};
  await new Promise<unknown>((resolve, reject) => {
    stop = () => resolve(undefined);
    signal?.addEventListener('abort', stop);
    Promise.all(all).then(resolve, reject);
  }).finally(() => signal?.removeEventListener('abort', stop));
  return { ...attempt, translations: [...attempt.translations] };
}
