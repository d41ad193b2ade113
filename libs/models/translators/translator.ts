import { keepLatest, setLatest } from '../../platform/collections/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { ask } from './ask.ts';
import { type Passage, Untranslatable } from './protocol.ts';
import type { TranslatorSettings } from './settings.ts';

const REMEMBERED_TRANSLATIONS = 10_000;
/** After a failure the server is left alone for this long, so that a dead one costs one wait and not one a text. */
export const REST_AFTER_FAILURE = 60_000;

export interface Translator {
  /** The most calls worth making at a time. */
  readonly concurrency: number;
  /** In order. Throws `Untranslatable` if the server refuses a text or the pair, and a `Failure` if it fails. */
  translate(texts: readonly string[], from: string, to: string, signal?: AbortSignal): Promise<string[]>;
}

/** The translator that the settings name, if they name one. */
export function createTranslator(
  { translator: settings }: { translator?: TranslatorSettings },
  now: () => number = Date.now,
): Translator | undefined {
  return settings && new ServerTranslator(settings, now);
}

class ServerTranslator implements Translator {
  readonly concurrency: number;
  readonly #settings: TranslatorSettings;
  readonly #now: () => number;
  readonly #remembered = new Map<string, string>();
  #down: { failure: Failure; until: number } | undefined;

  constructor(settings: TranslatorSettings, now: () => number) {
    this.concurrency = settings.concurrency;
    this.#settings = settings;
    this.#now = now;
  }

  async translate(
    texts: readonly string[],
    from: string,
    to: string,
    signal?: AbortSignal,
  ): Promise<string[]> {
    const translations = [];
    for (const text of texts) {
      translations.push(
        from === to || text.trim() === '' ? text : await this.#recall({ text, from, to }, signal),
      );
    }
    return translations;
  }

  async #recall(passage: Passage, signal?: AbortSignal): Promise<string> {
    const key = `${passage.from} ${passage.to} ${passage.text}`;
    const translation = this.#remembered.get(key) ?? (await this.#ask(passage, signal));
    setLatest(this.#remembered, key, translation);
    keepLatest(this.#remembered, REMEMBERED_TRANSLATIONS);
    return translation;
  }

  async #ask(passage: Passage, signal?: AbortSignal): Promise<string> {
    if (this.#down && this.#now() < this.#down.until) throw this.#down.failure;
    try {
      return await ask(this.#settings, passage, signal);
    } catch (error) {
      if (signal?.aborted || !(error instanceof Failure)) throw error;
      const server = `the translator at ${new URL(this.#settings.url).origin}`;
      if (error instanceof Untranslatable)
        throw new Untranslatable(
          `${server} did not translate from ${passage.from} to ${passage.to}: ${error.message}`,
        );
      const failure = new Failure(`${server} failed: ${error.message}`);
      this.#down = { failure, until: this.#now() + REST_AFTER_FAILURE };
      throw failure;
    }
  }
}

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
