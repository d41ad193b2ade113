import { type AlertEvent, envelope, fingerprint, type Quote } from '../../libs/events/index.ts';
import type { Rule } from './rules/settings.ts';
import type { Finding } from './rules/triggers.ts';
import type { Head } from './story.ts';

/** A headline may be as long as an article; an alert must fit in an event and in a chat. */
const LONGEST_TITLE = 1000;

export interface Audience {
  /** The readers' languages. The first is that of alerts. */
  languages: readonly string[];
  /** Where the page is served, with no slash at the end. */
  publicUrl: string;
}

type Alerted = Pick<Head, 'id' | 'title' | 'languages' | 'publishers'>;

function titleFor({ title }: Alerted, reader: string): Quote {
  const { translations, ...quote } = (title[reader] ?? Object.values(title)[0]) as Quote;
  const cut = (text: string) => text.slice(0, LONGEST_TITLE).toWellFormed();
  const translation = translations?.[reader];
  return {
    ...quote,
    text: cut(quote.text),
    ...(translation && { translations: { [reader]: cut(translation) } }),
  };
}

export function alertEvent(
  story: Alerted,
  rule: Pick<Rule, 'name' | 'on'>,
  { reason, causes, language }: Finding,
  { languages: [reader = ''], publicUrl }: Audience,
  now: number,
): AlertEvent {
  const quote = titleFor(story, reader);
  return {
    ...envelope(fingerprint(story.id, rule.name, language?.joined ?? ''), story.id, now),
    type: 'crosswire.alert.fired',
    data: {
      rule: rule.name,
      on: rule.on,
      storyId: story.id,
      title: quote.text,
      quote,
      reason,
      language: language?.joined,
      languages: story.languages,
      publishers: story.publishers,
      link: `${publicUrl}/stories/${encodeURIComponent(story.id)}`,
      backfill: causes.length > 0 && causes.every(({ backfill }) => backfill),
    },
  };
}

/** An alert about no story, to try a destination with. Each has an id of its own. */
export function sampleAlert(audience: Audience, now: number): AlertEvent {
  const [lang, id] = ['en', `test-${now}`];
  const quote = { text: 'This is a test of crosswire alerts', lang, articleId: id };
  const story = { id, title: { [lang]: quote }, languages: [lang], publishers: 1 };
  const finding = { reason: 'Sent by "crosswire alerts test".', causes: [] };
  const event = alertEvent(story, { name: 'test', on: 'new-story' }, finding, audience, now);
  return { ...event, data: { ...event.data, link: `${audience.publicUrl}/` } };
}
