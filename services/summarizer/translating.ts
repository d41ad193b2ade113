import { fingerprint } from '../../libs/events/index.ts';
import {
  type Attempt,
  attemptAll,
  type Passage,
  type Priority,
  REST_AFTER_FAILURE,
  type Translator,
} from '../../libs/models/translators/index.ts';
import type { Reviser } from '../../libs/news/revisions/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { defineEffect, type EffectResult, type Performer, type Task } from '../../libs/stream/index.ts';
import { StoryRequests } from './requests.ts';

type Wanted = Passage & Priority;

/** Translations of what a story shows, under the story's id. */
export const translateQuotes = defineEffect<Wanted[], Attempt>('translate-quotes');

/** How long a translated title waits for the story's other quotes, so that all make one revision. */
const TITLE_WAITS = 1000;

/** All requests are handed to the translator, since it alone knows which go first, and which go together. */
export function quoteTranslator(translator: Translator): Performer<Wanted[], Attempt> {
  return {
    effect: translateQuotes,
    concurrency: Number.POSITIVE_INFINITY,
    async perform(wanted, signal) {
      const count = wanted.findLastIndex(({ urgency }) => urgency === 'title') + 1;
      if (count === 0) return attemptAll(translator, wanted, signal);
      const late = new AbortController();
      const [titles, rest] = await Promise.all([
        attemptAll(translator, wanted.slice(0, count), signal).finally(() => {
          if (signal.aborted) late.abort();
          else setTimeout(() => late.abort(), TITLE_WAITS).unref();
        }),
        attemptAll(translator, wanted.slice(count), late.signal),
      ]);
      return {
        translations: [...titles.translations, ...rest.translations],
        failure: titles.failure ?? rest.failure,
      };
    },
  };
}

const wantedBy = (story: Reviser): Wanted[] =>
  story.passagesToTranslate().map(({ isTitle, ...passage }) => ({
    ...passage,
    urgency: isTitle ? 'title' : 'quote',
    rank: story.rank,
  }));

/** Keeps each story's request in step with what it shows. */
export class Translating {
  readonly #requests: StoryRequests<Wanted>;
  /** A digest of each request. It is lost at a restart, which only has a request made once more. */
  readonly #asked = new Map<string, string>();

  constructor(task: Task) {
    this.#requests = new StoryRequests(task, translateQuotes, REST_AFTER_FAILURE);
  }

  /** A new title or rank replaces a request that still waits. Tells whether one is under way, and has not failed. */
  ask(story: Reviser): boolean {
    const wanted = wantedBy(story);
    const digest = fingerprint(JSON.stringify(wanted));
    if (digest !== this.#asked.get(story.id)) this.cancel(story.id);
    if (wanted.length > 0) this.#asked.set(story.id, digest);
    return this.#requests.ask(story.id, () => wanted);
  }

  /** Tells whether the story has been given anything. What failed is asked for later, and what was late by `ask`. */
  take(story: Reviser, { request, outcome }: EffectResult<Wanted[], Attempt>): boolean {
    if (!outcome.ok && outcome.error instanceof Failure) throw outcome.error;
    const translations = outcome.ok ? outcome.result.translations : [];
    story.supplyTranslations(request, translations);
    const wanted = wantedBy(story);
    if (wanted.length > 0 && (!outcome.ok || outcome.result.failure)) {
      this.#requests.failed(story.id, wanted);
      this.#asked.set(story.id, fingerprint(JSON.stringify(wanted)));
    } else this.#requests.answered(story.id);
    return translations.some((translation) => translation !== undefined);
  }

  cancel(storyId: string): void {
    this.#requests.cancel(storyId);
    this.#asked.delete(storyId);
  }
}
