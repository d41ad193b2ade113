import { type AlertEvent, envelope, fingerprint, type Quote } from '../../libs/events/index.ts';
import type { Mark } from './fired-rules.ts';
import type { Rule } from './rules/settings.ts';
import type { Finding } from './rules/triggers.ts';
import { type Head, isDemo, type WatchedStory } from './story.ts';

/** A headline may be as long as an article; an alert must fit in an event and in a chat. */
const LONGEST_TITLE = 1000;

export interface Audience {
  /** The readers' languages. The first is that of alerts. */
  languages: readonly string[];
  /** Where the page is served, with no slash at the end. */
  publicUrl: string;
}

/** What an alert tells of its story. */
export type Alerted = Pick<Head, 'id' | 'title' | 'languages' | 'publishers'>;

export function alertedOf({ id, title, languages, publishers }: Head): Alerted {
  return { id, title, languages, publishers };
}

/** A finding, with all that firing needs to know of the story's articles. */
export interface Occasion extends Omit<Finding, 'causes'> {
  isBackfill: boolean;
  isDemo: boolean;
  /** The date of the latest article that caused it. */
  newsTime: number;
  /** How many fresh reports the story has got. */
  fresh: number;
}

export function occasionOf(
  { causes, ...finding }: Finding,
  { head, reports, fresh }: WatchedStory,
): Occasion {
  return {
    ...finding,
    isBackfill: causes.length > 0 ? causes.every(({ backfill }) => backfill) : fresh === 0 && head.backfill,
    isDemo: reports().some(isDemo),
    newsTime: causes.at(-1)?.published ?? Date.parse(head.updatedAt),
    fresh,
  };
}

export function markOf({ name }: Pick<Rule, 'name'>, { language }: Pick<Finding, 'language'>): Mark {
  return language ? [name, language.joined] : [name];
}

export function alertId(storyId: string, [rule, language = '']: Mark): string {
  return fingerprint(storyId, rule, language);
}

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
  { reason, language, isBackfill, isDemo }: Omit<Occasion, 'newsTime' | 'fresh'>,
  { languages: [reader = ''], publicUrl }: Audience,
  now: number,
): AlertEvent {
  const quote = titleFor(story, reader);
  return {
    ...envelope(alertId(story.id, markOf(rule, { language })), story.id, now),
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
      backfill: isBackfill,
      late: false,
      demo: isDemo,
    },
  };
}

/** An alert about no story, to try a destination with. Each has an id of its own. */
export function sampleAlert(audience: Audience, now: number): AlertEvent {
  const [lang, id] = ['en', `test-${now}`];
  const quote = { text: 'This is a test of crosswire alerts', lang, articleId: id };
  const story = { id, title: { [lang]: quote }, languages: [lang], publishers: 1 };
  const occasion = { reason: 'Sent by "crosswire alerts test".', isBackfill: false, isDemo: false };
  const event = alertEvent(story, { name: 'test', on: 'new-story' }, occasion, audience, now);
  return { ...event, data: { ...event.data, link: `${audience.publicUrl}/` } };
}
