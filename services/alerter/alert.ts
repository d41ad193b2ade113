import { type AlertEvent, envelope, type Quote, quoteSchema } from '../../libs/events/index.ts';
import { alertId, type Mark } from './fired-rules.ts';
import type { Rule } from './rules/settings.ts';
import type { Finding } from './rules/triggers.ts';
import { type Head, idsOf, isDemo, type WatchedStory } from './story.ts';

/** A headline may be as long as an article; an alert must fit in an event and in a chat. */
const LONGEST_QUOTE = 1000;
const MOST_QUOTES = 5;
const LONGEST_MATCH = 200;

export interface Audience {
  /** The readers' languages. The first is that of alerts. */
  languages: readonly string[];
  /** Where the page is served, with no slash at the end. */
  publicUrl: string;
}

/** What an alert tells of its story. */
export type Alerted = Pick<Head, 'id' | 'title' | 'summary' | 'languages' | 'publishers'>;

export function alertedOf({ id, title, summary, languages, publishers }: Head): Alerted {
  return { id, title, summary, languages, publishers };
}

/** A finding, with all that firing needs to know of the story's articles. */
export interface Occasion extends Omit<Finding, 'causes'> {
  /** The parts of the rule's query and filters that the story has. */
  matched?: string | undefined;
  /** The ids of the articles that it goes with, once it has fired. */
  causes: string[];
  /** Of those, the ones in the story's first language, for a rule that fires once a language. */
  firsts: string[];
  isBackfill: boolean;
  isDemo: boolean;
  /** The date of the latest article that caused it. */
  newsTime: number;
  /** The ids of the story's fresh reports. */
  fresh: readonly string[];
}

export function occasionOf(
  { causes, ...finding }: Finding,
  { head, reports, fresh }: WatchedStory,
): Occasion {
  // A language is new only beside the first, so the articles of both have caused that.
  const firsts = idsOf(reports().filter(({ lang }) => lang === finding.language?.first));
  return {
    ...finding,
    causes: [...idsOf(causes.length > 0 ? causes : reports()), ...firsts],
    firsts,
    isBackfill:
      causes.length > 0 ? causes.every(({ backfill }) => backfill) : fresh().length === 0 && head.backfill,
    isDemo: reports().some(isDemo),
    newsTime: causes.at(-1)?.published ?? Date.parse(head.updatedAt),
    fresh: fresh(),
  };
}

export function markOf(
  { name: given, watchKey }: Pick<Rule, 'name' | 'watchKey'>,
  { language }: Pick<Finding, 'language'>,
): Mark {
  const name = watchKey ?? given;
  return language ? [name, language.joined] : [name];
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}

export function shortened(quote: Quote, longest: number): Quote {
  const translations = Object.entries(quote.translations ?? {}).map(([to, text]) => [to, cut(text, longest)]);
  return {
    ...quote,
    text: cut(quote.text, longest),
    ...(quote.translations && { translations: Object.fromEntries(translations) }),
  };
}

function quoteFor({ translations, ...quote }: Quote, reader: string): Quote {
  const translation = translations?.[reader];
  return shortened(
    { ...quote, ...(translation && { translations: { [reader]: translation } }) },
    LONGEST_QUOTE,
  );
}

function titleFor({ title }: Pick<Alerted, 'title'>, reader: string): Quote {
  return quoteFor((title[reader] ?? Object.values(title)[0]) as Quote, reader);
}

function summaryFor({ summary }: Alerted, reader: string, evidence: Quote | undefined): Quote[] {
  const own = summary[reader] ?? Object.values(summary)[0] ?? [];
  const quotes = evidence
    ? [quoteSchema.parse(evidence), ...own.filter(({ text }) => text !== evidence.text)]
    : own;
  return quotes.slice(0, MOST_QUOTES).map((quote) => quoteFor(quote, reader));
}

export function alertEvent(
  story: Alerted,
  rule: Pick<Rule, 'name' | 'on' | 'watchKey' | 'about'>,
  occasion: Pick<Occasion, 'reason' | 'matched' | 'evidence' | 'language' | 'isBackfill' | 'isDemo'>,
  { languages: [reader = ''], publicUrl }: Audience,
  now: number,
): AlertEvent {
  const { reason, language, isBackfill, isDemo } = occasion;
  const quote = titleFor(story, reader);
  const parts = [occasion.matched, rule.about && `the meaning of "${rule.about}"`].filter(Boolean);
  const matched = parts.length > 0 ? cut(parts.join(', '), LONGEST_MATCH) : undefined;
  return {
    ...envelope(alertId(story.id, markOf(rule, { language })), story.id, now),
    type: 'crosswire.alert.fired',
    data: {
      rule: rule.name,
      watch: rule.watchKey ? true : undefined,
      on: rule.on,
      storyId: story.id,
      title: quote.text,
      quote,
      summary: summaryFor(story, reader, occasion.evidence),
      reason: matched ? `${reason} Matched: ${matched}.` : reason,
      matched,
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
  const story = {
    id,
    title: { [lang]: quote },
    summary: { [lang]: [quote] },
    languages: [lang],
    publishers: 1,
  };
  const occasion = { reason: 'Sent by "crosswire alerts test".', isBackfill: false, isDemo: false };
  const event = alertEvent(story, { name: 'test', on: 'new-story' }, occasion, audience, now);
  return { ...event, data: { ...event.data, link: `${audience.publicUrl}/` } };
}
