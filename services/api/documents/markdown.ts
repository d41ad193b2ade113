import { languageName } from '../../../libs/language/tags/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { FullStory } from '../shapes.ts';
import { type Audience, type Citation, linkTo, outline, titleFor, webAddress } from './outline.ts';

/** Whatever could begin markup within a line, or be made a link by a renderer. */
const MARKUP = /[\\`*_[\]<>&|~#$@]|:(?=\/\/)|(?<=www)\./gi;

const escaped = (text: string) => forDisplay(text).replace(/\s+/g, ' ').replace(MARKUP, '\\$&');

function item({ quote, note }: Citation, { reader }: Audience): string {
  const source = escaped(quote.source || 'source');
  const address = webAddress(quote.url)?.replace(/[\\<>]/g, encodeURIComponent);
  const credits = [address ? `[${source}](<${address}>)` : source, escaped(languageName(quote.lang))];
  const translation = quote.translations?.[reader];
  return [
    `- “${escaped(quote.text)}” — ${credits.join(', ')}${note ? ` (${escaped(note)})` : ''}`,
    ...(translation ? [`  - Machine translation: ${escaped(translation)}`] : []),
  ].join('\n');
}

export function markdownOf(story: FullStory, audience: Audience): string {
  const facts = [
    `Independent publishers: ${story.publishers}`,
    `Languages: ${escaped(story.languages.map(languageName).join(', '))}`,
    `From ${story.openedAt} to ${story.updatedAt}`,
    `[Revision ${story.revision}](<${linkTo(story, audience)}>)`,
  ];
  const sections = outline(story, audience).flatMap(({ heading, citations }) => [
    `## ${escaped(heading)}`,
    citations.map((citation) => item(citation, audience)).join('\n'),
  ]);
  return `${[`# ${escaped(titleFor(story, audience))}`, facts.join(' · '), ...sections].join('\n\n')}\n\n`;
}
