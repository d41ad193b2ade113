import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Passage,
  type Priority,
  type Translator,
  Untranslatable,
} from '../../libs/models/translators/index.ts';
import { type Shown, untranslatedIn, withTranslations } from '../../libs/news/translations/index.ts';
import { keepLatest, setLatest } from '../../libs/platform/collections/index.ts';
import { Failure, messageOf } from '../../libs/platform/errors/index.ts';
import type { Log } from '../../libs/platform/telemetry/index.ts';
import type { ReadModel } from './model/index.ts';

/** So many passages of an answer go before all else, about a screenful. The others go before the stream's quotes. */
const AWAITED = 60;
/** The most that one answer asks for, and that all may have under way. The next look asks for more. */
const MOST_ASKED = 400;
const MOST_UNDER_WAY = 4000;
/** A passage that got no translation is not asked for again for this long. */
const REST = 60_000;

export interface Reading {
  reader: string;
  /** How long the answer may be held back, in milliseconds. With no time left, nothing is asked for. */
  wait: number;
  /** Whether it waits also for what an earlier request has asked for, as a file must, which nobody looks at twice. */
  isFinal?: boolean;
}

interface Options {
  model: Pick<ReadModel, 'translations'>;
  translator: Translator | undefined;
  log: Log;
  signal: AbortSignal;
}

const keyOf = ({ text, from, to }: Passage) => `${from} ${to} ${text}`;

/** Translates what a reader opens and the stream has not translated, into the read model. */
export class Translating {
  readonly #options: Options;
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #restsUntil = new Map<string, number>();

  constructor(options: Options) {
    this.#options = options;
  }

  /** The items with their translations, and whether more are on their way. */
  async fill<T extends Shown>(
    items: readonly T[],
    storyOf: (item: T) => string,
    { reader: to, wait, isFinal = false }: Reading,
    { seen = (item: T): Shown => item } = {},
  ): Promise<{ items: T[]; translating?: true }> {
    const { model, translator } = this.#options;
    const lacking = () =>
      items.flatMap((item) =>
        (translator && wait > 0 ? untranslatedIn(seen(item), to) : [])
          .map(({ text, lang }) => ({ story: storyOf(item), passage: { text, from: lang, to } }))
          .filter(({ story, passage }) => this.#mayAsk(passage) && !model.translations.get(story, passage)),
      );

    const awaited = lacking()
      .slice(0, MOST_ASKED)
      .flatMap(({ story, passage }, at) => {
        const earlier = this.#underWay.get(`${story} ${keyOf(passage)}`);
        if (earlier) return isFinal ? earlier : [];
        return this.#ask(
          story,
          passage,
          at < AWAITED ? { urgency: 'awaited', rank: -at } : { urgency: 'title', rank: -at },
        );
      });
    if (awaited.length > 0) {
      await Promise.race([Promise.all(awaited), sleep(wait, undefined, { ref: false })]);
      if (this.#options.signal.aborted) throw new Failure('the monitor is stopping');
    }

    const filled = items.map((item) =>
      withTranslations(item, to, ({ text, lang }) =>
        model.translations.get(storyOf(item), { text, from: lang, to }),
      ),
    );
    return { items: filled, ...(lacking().length > 0 && { translating: true }) };
  }

  #mayAsk(passage: Passage): boolean {
    return performance.now() >= (this.#restsUntil.get(keyOf(passage)) ?? 0);
  }

  #ask(story: string, passage: Passage, priority: Priority): Promise<void> | [] {
    const { translator, model, log, signal } = this.#options;
    if (!translator || this.#underWay.size >= MOST_UNDER_WAY) return [];
    const key = `${story} ${keyOf(passage)}`;
    const asking = (async () => {
      const translation = await translator.translate(passage, { ...priority, signal });
      if (signal.aborted || !model.translations.keep(story, passage, translation)) this.#rest(passage, REST);
    })()
      .catch((error) => {
        if (!(error instanceof Failure))
          log.error({ err: error }, `a translation failed: ${messageOf(error)}`);
        this.#rest(passage, error instanceof Untranslatable ? Number.POSITIVE_INFINITY : REST);
      })
      .finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, asking);
    return asking;
  }

  #rest(passage: Passage, time: number): void {
    setLatest(this.#restsUntil, keyOf(passage), performance.now() + time);
    keepLatest(this.#restsUntil, 5 * MOST_UNDER_WAY);
  }
}
