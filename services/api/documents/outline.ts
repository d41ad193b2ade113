import type { Quote } from '../../../libs/events/index.ts';
import { languageName } from '../../../libs/language/tags/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { FullStory } from '../shapes.ts';

export interface Audience {
  reader: string;
  publicUrl: string;
}

/** A quote, and what it stands as evidence of. */
export interface Citation {
  quote: Quote;
  /** The languages that carry its claim, or the figure that it gives. */
  note?: string;
}

export interface Section {
  heading: string;
  citations: Citation[];
}

/** A story that was made before the reader's language was added has none for it. */
export function forReader<T>(byReader: Record<string, T>, { reader }: Audience): T | undefined {
  return byReader[reader] ?? Object.values(byReader)[0];
}

/** Where there is room for one text alone, a translation takes the place of the original and says so. */
export function titleFor({ title }: Pick<FullStory, 'title'>, audience: Audience): string {
  const quote = forReader(title, audience);
  const translation = quote?.translations?.[audience.reader];
  return translation === undefined ? (quote?.text ?? '') : `${forDisplay(translation)} (machine translation)`;
}

export function linkTo({ id }: { id: string }, { publicUrl }: Audience): string {
  return `${publicUrl}/stories/${encodeURIComponent(id)}`;
}

/** The address if it is of the web. A feed may give any, such as `javascript:`. */
export function webAddress(url = ''): string | undefined {
  const parsed = URL.parse(url);
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed.href : undefined;
}

/** What an export of the story holds, in order. */
export function outline(story: FullStory, audience: Audience): Section[] {
  const claims = new Map(story.claims.map((claim) => [claim.id, claim]));
  const cite = (ids: readonly string[], noteOf: (claim: FullStory['claims'][number]) => string) =>
    ids.flatMap((id) => {
      const claim = claims.get(id);
      return claim?.evidence[0] ? { quote: claim.evidence[0], note: noteOf(claim) } : [];
    });
  const list = (languages: readonly string[]) => languages.map(languageName).join(', ');
  const sections: Section[] = [
    { heading: 'Summary', citations: (forReader(story.summary, audience) ?? []).map((quote) => ({ quote })) },
    {
      heading: 'Shared',
      citations: cite(story.comparison.shared, ({ languages }) => `in ${list(languages)}`),
    },
    ...Object.entries(story.comparison.only).map(([lang, ids]) => ({
      heading: `Only in ${languageName(lang)}`,
      citations: cite(ids, ({ absentFrom }) => `not found in ${list(absentFrom)}`),
    })),
    ...story.figures.map(({ kind, values }) => ({
      heading: `Figure ${kind}`,
      citations: values.flatMap(({ reports }) => reports.map((quote) => ({ quote, note: quote.figure }))),
    })),
    {
      heading: 'Articles',
      citations: story.articles.map(({ id, title, lang, source, url }) => ({
        quote: { text: title, lang, articleId: id, source, url },
      })),
    },
  ];
  return sections.filter(({ citations }) => citations.length > 0);
}
