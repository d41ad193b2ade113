import { Failure } from '../../platform/errors/index.ts';
import { type Passage, Untranslatable } from './protocol.ts';
import type { Translator } from './translator.ts';

export interface Attempt {
  /** For the first so many passages; null for one that the server will not translate. */
  translations: (string | null)[];
  /** Why some are null. */
  refusals: string[];
  /** Why the rest are missing. They may be asked for again. */
  failure?: string;
}

/** Translates as much as can be, for a caller to whom translation is optional. */
export async function attemptAll(
  translator: Translator,
  passages: readonly Passage[],
  signal?: AbortSignal,
): Promise<Attempt> {
  const attempt: Attempt = { translations: [], refusals: [] };
  for (const { text, from, to } of passages) {
    try {
      attempt.translations.push(...(await translator.translate([text], from, to, signal)));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!(error instanceof Untranslatable)) return { ...attempt, failure: error.message };
      attempt.translations.push(null);
      attempt.refusals.push(error.message);
    }
  }
  return attempt;
}
