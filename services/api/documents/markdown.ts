import type { Quote } from '../../../libs/events/index.ts';
import { forReader, languageName, webAddress } from '../../../libs/news/view/index.ts';
import { markdownText as escaped } from '../../../libs/platform/documents/index.ts';
import type { FullStory } from '../shapes.ts';
import { type Audience, type Entry, linkTo, outline, titleFor } from './outline.ts';

function quoteLines(quote: Quote, { reader }: Audience, note?: string): string[] {
  const source = escaped(quote.source || 'source');
  const address = webAddress(quote.url)?.replace(/[\\<>]/g, encodeURIComponent);
  const credits = [address ? `[${source}](<${address}>)` : source, escaped(languageName(quote.lang))];
  const translation = quote.translations?.[reader];
  return [
    `- “${escaped(quote.text)}” — ${credits.join(', ')}${note ? ` (${escaped(note)})` : ''}`,
    ...(translation ? [`  - Machine translation: ${escaped(translation)}`] : []),
  ];
}

function item({ quote, note = '', others = [] }: Entry, audience: Audience): string {
  if (!quote) return `- ${escaped(note)}`;
  const nested = others.flatMap((other) => quoteLines(other, audience)).map((line) => `  ${line}`);
  return [...quoteLines(quote, audience, note), ...nested].join('\n');
}

export function markdownOf(story: FullStory, audience: Audience): string {
  const facts = [
    `Independent publishers: ${story.publishers}`,
    `Languages: ${escaped(story.languages.map(languageName).join(', '))}`,
    `From ${story.openedAt} to ${story.updatedAt}`,
    `[Revision ${story.revision}](<${linkTo(story, audience)}>)`,
  ];
  const title = forReader(story.title, audience.reader);
  if (title?.translations?.[audience.reader]) facts.unshift(`Original title: “${escaped(title.text)}”`);
  const sections = outline(story, audience).flatMap(([heading, entries]) => [
    `## ${escaped(heading)}`,
    entries.map((entry) => item(entry, audience)).join('\n'),
  ]);
  return `${[`# ${escaped(titleFor(story, audience))}`, facts.join(' · '), ...sections].join('\n\n')}\n\n`;
}

export function markdownPreface(notes: readonly string[]): string {
  return `${notes.map(escaped).join(' ')}\n\n`;
}
