import { fingerprint, type Quote } from '../../events/index.ts';
import type { Passage, Quotes, StoryDraft } from './draft.ts';

const keyOf = ({ text, from, to }: Passage) => fingerprint(text, from, to);

/** Null records that the passage cannot be translated, so that it is not asked for again. */
export function keepTranslation(
  { head, translations }: StoryDraft,
  passage: Passage,
  translation: string | null,
): void {
  const key = keyOf(passage);
  translations.set(key, translation);
  head.untranslated = head.untranslated?.filter((other) => keyOf(other) !== key);
}

export function copyTranslations(
  from: StoryDraft,
  to: StoryDraft,
  texts: readonly string[],
  lang: string,
  readers: readonly string[],
): void {
  for (const key of readers.flatMap((reader) =>
    texts.map((text) => keyOf({ text, from: lang, to: reader })),
  )) {
    const translation = from.translations.get(key);
    if (translation !== undefined) to.translations.set(key, translation);
  }
}

/** Puts the translations that a story has beside its quotes, and notes those that it lacks. */
export class Translations {
  readonly #draft: StoryDraft;
  readonly #missing = new Map<string, Passage>();

  constructor(draft: StoryDraft) {
    this.#draft = draft;
  }

  get missing(): Passage[] {
    return [...this.#missing.values()];
  }

  /** Titles come first, as they are seen first. */
  translateQuotes({ title, summary }: Quotes): Quotes {
    return {
      title: Object.fromEntries(
        Object.entries(title).map(([reader, quote]) => [reader, this.translate(quote, [reader], true)]),
      ),
      summary: Object.fromEntries(
        Object.entries(summary).map(([reader, quotes]) => [
          reader,
          quotes.map((quote) => this.translate(quote, [reader])),
        ]),
      ),
    };
  }

  translate(quote: Quote, readers: readonly string[], isTitle?: true): Quote {
    const translations: Record<string, string> = {};
    for (const reader of readers.filter((lang) => lang !== quote.lang)) {
      const passage = { text: quote.text, from: quote.lang, to: reader };
      const key = keyOf(passage);
      const known = this.#draft.translations.get(key);
      if (known) translations[reader] = known;
      else if (known === undefined && !this.#missing.has(key))
        this.#missing.set(key, { ...passage, isTitle });
    }
    return Object.keys(translations).length > 0 ? { ...quote, translations } : quote;
  }
}
