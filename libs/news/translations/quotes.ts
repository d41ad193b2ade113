import type { Quote, Story, StoryArticle } from '../../events/index.ts';

/** A story, or as much of one as is shown. */
export type Shown = Partial<Pick<Story, 'title' | 'summary' | 'claims' | 'figures'>> & {
  articles?: StoryArticle[];
  /** Of an alert. */
  quote?: Quote;
};

export interface Original {
  text: string;
  lang: string;
}

/**
 * Gives each quote and headline that the reader cannot read, and that has no translation, the one that `translationOf`
 * knows. A headline's becomes the article's `translations`.
 */
export function withTranslations<T extends Shown>(
  shown: T,
  reader: string,
  translationOf: (original: Original) => string | null | undefined,
): T {
  function beside<Item extends { lang: string; translations?: Quote['translations'] }>(
    item: Item,
    text: string,
  ): Item {
    if (item.lang === reader || item.translations?.[reader] !== undefined || text === '') return item;
    const translation = translationOf({ text, lang: item.lang });
    return translation ? { ...item, translations: { ...item.translations, [reader]: translation } } : item;
  }
  const quoted = <Item extends Quote>(quote: Item) => beside(quote, quote.text);
  /** A story that was made before this reader was added is shown as it was for the first. */
  function forReader<Item>(all: Record<string, Item>, change: (item: Item) => Item): Record<string, Item> {
    const [key = reader] = reader in all ? [] : Object.keys(all);
    return key in all ? { ...all, [key]: change(all[key] as Item) } : all;
  }

  const { quote, title, summary, figures, claims, articles } = shown;
  return {
    ...shown,
    ...(quote && { quote: quoted(quote) }),
    ...(title && { title: forReader(title, quoted) }),
    ...(summary && { summary: forReader(summary, (quotes) => quotes.map(quoted)) }),
    ...(figures && {
      figures: figures.map((figure) => ({
        ...figure,
        values: figure.values.map((value) => ({ ...value, reports: value.reports.map(quoted) })),
      })),
    }),
    ...(claims && { claims: claims.map((claim) => ({ ...claim, evidence: claim.evidence.map(quoted) })) }),
    ...(articles && { articles: articles.map((article) => beside(article, article.title)) }),
  };
}

/** What `withTranslations` would ask for, each once, the most prominent first. */
export function untranslatedIn(shown: Shown, reader: string): Original[] {
  const originals = new Map<string, Original>();
  const note = (original: Original) => void originals.set(`${original.lang} ${original.text}`, original);
  // A claim's further evidence is seen only when it is opened.
  const claims = shown.claims?.map((claim) => ({ ...claim, evidence: claim.evidence.slice(0, 1) }));
  withTranslations({ ...shown, claims }, reader, note);
  withTranslations({ claims: shown.claims }, reader, note);
  return [...originals.values()];
}
