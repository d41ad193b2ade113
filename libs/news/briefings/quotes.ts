import type { Briefing, Quote } from '../../events/index.ts';

/** The same briefing with each quote changed, as by a translation. */
export function withQuotes(briefing: Briefing, change: (quote: Quote, storyId: string) => Quote): Briefing {
  const sections = briefing.sections.map((section) => ({
    ...section,
    stories: section.stories.map((story) => {
      const { id, title, quotes, elsewhere, figure } = story;
      return {
        ...story,
        title: change(title, id),
        quotes: quotes.map((quote) => change(quote, id)),
        elsewhere: elsewhere && change(elsewhere, id),
        figure: figure && {
          ...figure,
          values: figure.values.map((value) => ({ ...value, quote: change(value.quote, id) })),
        },
      };
    }),
  }));
  return { ...briefing, sections };
}

/** In the order in which `withQuotes` meets them. */
export function quotesIn(briefing: Briefing): { quote: Quote; storyId: string }[] {
  const found: { quote: Quote; storyId: string }[] = [];
  withQuotes(briefing, (quote, storyId) => {
    found.push({ quote, storyId });
    return quote;
  });
  return found;
}
