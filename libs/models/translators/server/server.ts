import { isTraditionalChinese } from '../../../language/text/index.ts';
import { Failure } from '../../../platform/errors/index.ts';
import { type Backend, type Passage, type Step, Untranslatable } from '../backend.ts';
import type { ServerSettings } from '../settings.ts';
import { ask, PROTOCOLS } from './ask.ts';

/** After a failure the server is left alone for this long, so that a dead one costs one wait and not one a text. */
export const REST_AFTER_FAILURE = 60_000;

/** A translation server, which is sent one text a request. */
export class Server implements Backend {
  readonly batchSize = 1;
  readonly concurrency: number;
  readonly #settings: ServerSettings;
  readonly #now: () => number;
  readonly #closing = new AbortController();
  #down: { failure: Failure; until: number } | undefined;

  constructor(settings: ServerSettings, now: () => number) {
    this.concurrency = settings.concurrency;
    this.#settings = settings;
    this.#now = now;
  }

  async route({ from, to }: Passage): Promise<Step[]> {
    return [{ model: `${from}-${to}`, from, to }];
  }

  translate(texts: readonly string[], { from, to }: Step): Promise<(string | Untranslatable)[]> {
    return Promise.all(texts.map((text) => this.#translate({ text, from, to })));
  }

  close(): void {
    this.#closing.abort(new Failure('the translator has been closed'));
  }

  /** A server may lack the model for traditional characters, and its other one knows many of them. */
  async #translate(passage: Passage): Promise<string | Untranslatable> {
    const { traditionalChinese } = PROTOCOLS[this.#settings.type];
    const isTraditional = traditionalChinese && passage.from === 'zh' && isTraditionalChinese(passage.text);
    const first = isTraditional && (await this.#ask({ ...passage, from: traditionalChinese }));
    return first && typeof first === 'string' ? first : this.#ask(passage);
  }

  async #ask(passage: Passage): Promise<string | Untranslatable> {
    if (this.#down && this.#now() < this.#down.until) throw this.#down.failure;
    const { signal } = this.#closing;
    try {
      return await ask(this.#settings, passage, signal);
    } catch (error) {
      if (signal.aborted || !(error instanceof Failure)) throw error;
      const server = `the translator at ${new URL(this.#settings.url).origin}`;
      if (error instanceof Untranslatable)
        return new Untranslatable(
          `${server} did not translate from ${passage.from} to ${passage.to}: ${error.message}`,
        );
      const failure = new Failure(`${server} failed: ${error.message}`);
      this.#down = { failure, until: this.#now() + REST_AFTER_FAILURE };
      throw failure;
    }
  }
}
