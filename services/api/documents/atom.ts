import { escapeUTF8 } from 'entities';
import { type Quote, toTime } from '../../../libs/events/index.ts';
import { forReader, webAddress } from '../../../libs/news/view/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { ListedStory } from '../shapes.ts';
import { type Audience, linkTo, titleFor } from './outline.ts';

const escaped = (text: string) => escapeUTF8(forDisplay(text));

function paragraph({ text, lang, source, url, translations }: Quote, { reader }: Audience): string {
  const [address, name] = [webAddress(url), escaped(source || 'source')];
  const credit = address ? `<a href="${escaped(address)}">${name}</a>` : name;
  const translation = translations?.[reader]
    ? `<br>Machine translation: ${escaped(translations[reader])}`
    : '';
  return `<p><q lang="${escaped(lang)}" dir="auto">${escaped(text)}</q> — ${credit}${translation}</p>`;
}

function entry(story: ListedStory, audience: Audience): string {
  const [title, summary = []] = [
    forReader(story.title, audience.reader),
    forReader(story.summary, audience.reader),
  ];
  // The entry's title has room for the translation alone.
  const lacksOriginal =
    title?.translations?.[audience.reader] && !summary.some(({ text }) => text === title.text);
  const content = [...(lacksOriginal ? [title] : []), ...summary].map((quote) => paragraph(quote, audience));
  return `  <entry>
    <id>urn:crosswire:story:${escaped(encodeURIComponent(story.id))}</id>
    <title>${escaped(titleFor(story, audience))}</title>
    <link href="${escaped(linkTo(story, audience))}"/>
    <published>${story.openedAt}</published>
    <updated>${story.changedAt}</updated>
    ${story.languages.map((lang) => `<category term="${escaped(lang)}"/>`).join('')}
    <content type="html">${escaped(content.join(''))}</content>
  </entry>\n`;
}

/** An entry for each story, which keeps its id as the story grows. `search` is the query string of the list. */
export function atomFeed(
  stories: readonly ListedStory[],
  search: string,
  audience: Audience,
  name?: string,
): string {
  const self = escaped(`${audience.publicUrl}/feed.atom${search}`);
  const updated = Math.max(0, ...stories.map(({ changedAt }) => Date.parse(changedAt)));
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>${self}</id>
  <title>${escaped(name ? `${name} · crosswire` : 'crosswire')}</title>
  <author><name>crosswire</name></author>
  <link rel="self" href="${self}"/>
  <link href="${escaped(`${audience.publicUrl}/${search}`)}"/>
  <updated>${toTime(updated)}</updated>
${stories.map((story) => entry(story, audience)).join('')}</feed>\n`;
}
