import {
  type Attempt,
  attemptAll,
  type Passage,
  type Translator,
} from '../../libs/models/translators/index.ts';
import type { Log } from '../../libs/platform/telemetry/index.ts';
import { defineEffect, type Performer } from '../../libs/stream/index.ts';

/** Translations of what a story shows, under the story's id. */
export const translateQuotes = defineEffect<Passage[], Attempt>('translate-quotes');

const MOST_REFUSALS_LOGGED = 100;

/** It logs each kind of refusal once, and each outage once. */
export function quoteTranslator(translator: Translator, log: Log): Performer<Passage[], Attempt> {
  const refusals = new Set<string>();
  let lastFailure: string | undefined;
  return {
    effect: translateQuotes,
    concurrency: translator.concurrency,
    async perform(passages, signal) {
      const attempt = await attemptAll(translator, passages, signal);
      for (const refusal of attempt.refusals) {
        if (refusals.has(refusal) || refusals.size >= MOST_REFUSALS_LOGGED) continue;
        refusals.add(refusal);
        log.warn(refusal);
      }
      if (attempt.failure && attempt.failure !== lastFailure)
        log.warn(`${attempt.failure}; quotes stay in their own languages until it is back`);
      lastFailure = attempt.failure;
      return attempt;
    },
  };
}
