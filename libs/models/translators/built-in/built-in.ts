import { UNDETERMINED } from '../../../language/tags/index.ts';
import { isTraditionalChinese, splitSentences } from '../../../language/text/index.ts';
import { Failure, messageOf } from '../../../platform/errors/index.ts';
import { formatBytes } from '../../../platform/settings/index.ts';
import { type Backend, type Passage, type Step, Untranslatable } from '../backend.ts';
import type { TranslatorSettings } from '../settings.ts';
import type { ModelPaths } from './bergamot.ts';
import { Engine } from './engine.ts';
import { describePair, isPair, pairsBetween } from './pairs.ts';
import { Supply, type SupplyOptions } from './supply.ts';

/** The engine's own splitter looks for a space after a full stop, and for a capital after that. */
const SPLIT_BEFORE = new Set(['zh', 'ja', 'ko']);
const UNSPACED = new Set(['zh', 'ja']);

/** For a model with which the engine crashes on any text. */
const REST_AFTER_CRASHES = 3_600_000;

export interface BuiltInOptions extends SupplyOptions {
  /** Whether the engine runs at low priority, so that the stream comes first. */
  yields?: boolean;
}

/** Mozilla's models on the Bergamot engine. */
export class BuiltIn implements Backend {
  /** About a second's work, so that nothing urgent waits for longer. */
  readonly batchSize = 16;
  readonly concurrency = 1;
  readonly #memory: number;
  readonly #now: () => number;
  readonly #closing = new AbortController();
  readonly #supply: Supply;
  readonly #engine: Engine;
  readonly #paths = new Map<string, ModelPaths>();
  readonly #broken = new Map<string, { failure: Failure; until: number }>();

  constructor({ mirror, memory }: TranslatorSettings, options: BuiltInOptions) {
    this.#memory = memory;
    this.#now = options.now;
    this.#supply = new Supply(mirror, { ...options, signal: this.#closing.signal });
    this.#engine = new Engine(memory, options.yields ?? false);
  }

  async route({ text, from, to }: Passage): Promise<Step[]> {
    const choices = pairsBetween(from === 'zh' && isTraditionalChinese(text) ? 'zh_hant' : from, to);
    if (from === UNDETERMINED || !choices.flat().every(isPair))
      throw new Untranslatable('no model translates a text whose language is unknown');
    const steps: Step[] = [];
    for (const pairs of choices) {
      const { pair, paths } = await this.#supply.find(pairs);
      this.#paths.set(pair, paths);
      steps.push(pair.startsWith('en-') ? { model: pair, from: 'en', to } : { model: pair, from, to: 'en' });
    }
    return steps;
  }

  async translate(texts: readonly string[], step: Step): Promise<(string | Untranslatable)[]> {
    const broken = this.#broken.get(step.model);
    if (broken && this.#now() < broken.until) throw broken.failure;
    // After a crash each text is tried alone, on a new engine.
    return this.#run(texts, step).catch(() => this.#runSingly(texts, step));
  }

  close(): void {
    this.#closing.abort(new Failure('the translator has been closed'));
    this.#engine.stop();
  }

  async #run(texts: readonly string[], { model, from, to }: Step): Promise<string[]> {
    this.#closing.signal.throwIfAborted();
    // The models have never seen a soft hyphen.
    const parts = texts
      .map((text) => text.replaceAll('\u00ad', ''))
      .map((text) => (SPLIT_BEFORE.has(from) ? splitSentences(text, from) : [text]));
    const paths = this.#paths.get(model) as ModelPaths;
    const translations = await this.#engine.translate({ paths, texts: parts.flat() });
    return parts.map(({ length }) => translations.splice(0, length).join(UNSPACED.has(to) ? '' : ' '));
  }

  async #runSingly(texts: readonly string[], step: Step): Promise<(string | Untranslatable)[]> {
    const answers: (string | Untranslatable)[] = [];
    for (const text of texts) {
      try {
        answers.push(...(await this.#run([text], step)));
      } catch (error) {
        const crashed = `the engine crashed with the model from ${describePair(step.model)}: ${messageOf(error)}`;
        // If it cannot translate a full stop either, the text is not to blame.
        await this.#run(['.'], step).catch(() => this.#giveUp(step, crashed));
        answers.push(new Untranslatable(crashed));
      }
    }
    return answers;
  }

  #giveUp({ model }: Step, crashed: string): never {
    this.#closing.signal.throwIfAborted();
    // Its files may have been removed or damaged since they were checked.
    this.#supply.forget();
    const limit = `translator.memory, now ${formatBytes(this.#memory)}, may be too little`;
    const failure = new Failure(`${crashed}. The model is set aside for an hour; ${limit}`);
    this.#broken.set(model, { failure, until: this.#now() + REST_AFTER_CRASHES });
    throw failure;
  }
}
