import type { Figure, Quote, Trigger } from '../../../libs/events/index.ts';
import { languageName } from '../../../libs/language/tags/index.ts';
import { formatDuration } from '../../../libs/platform/settings/index.ts';
import type { Report, WatchedStory } from '../story.ts';
import type { Rule } from './settings.ts';

/** A reason for a rule to fire. */
export interface Finding {
  reason: string;
  /** The articles that caused it, oldest first. If they are all backfill, so is the alert. */
  causes: readonly Report[];
  /** What the alert's summary is to begin with. */
  evidence?: Quote | undefined;
  /** For a rule that fires once a language: the language, and the one in which the story was first seen. */
  language?: { joined: string; first: string };
}

type Finder = (story: WatchedStory, rule: Rule, readers: readonly string[]) => Finding[];

const list = new Intl.ListFormat('en');

function inLanguages(tags: readonly string[]): string {
  return `in ${list.format(tags.map(languageName))}`;
}

function publishers(count: number): string {
  return count === 1 ? '1 publisher' : `${count} independent publishers`;
}

const newStory: Finder = ({ head, reports }) => [
  {
    reason: `Reported by ${publishers(head.publishers)}, ${inLanguages(head.languages)}.`,
    causes: reports(),
  },
];

const newLanguage: Finder = ({ head, firstLanguage: first, reports }, rule) => {
  if (!first) return [];
  // An article with no language to tell is no news of one.
  return head.languages
    .filter((joined) => joined !== first && joined !== 'und' && (rule.languages?.includes(joined) ?? true))
    .map((joined) => ({
      reason: `Now reported ${inLanguages([joined])}; it was first seen ${inLanguages([first])}.`,
      causes: reports().filter(({ lang }) => lang === joined),
      language: { joined, first },
    }));
};

const surge: Finder = ({ reports }, { minPublishers, within }) => {
  const firstOfEach = new Map<string, Report>();
  for (const report of reports())
    if (!firstOfEach.has(report.publisher)) firstOfEach.set(report.publisher, report);
  const firsts = [...firstOfEach.values()];
  const isQuick = (from: Report, index: number) =>
    (firsts[index + minPublishers - 1]?.published ?? Number.POSITIVE_INFINITY) - from.published <= within;
  const start = firsts.findLastIndex(isQuick);
  if (start < 0) return [];
  const reason = `Taken up by ${publishers(minPublishers)} within ${formatDuration(within)}.`;
  return [{ reason, causes: firsts.slice(start, start + minPublishers) }];
};

/** With the outlet that first gave it. */
export function amountOf({ unit }: Figure, { value, reports: [first] }: Figure['values'][number]): string {
  return `${value.toLocaleString('en')}${unit ? ` ${unit}` : ''}${first?.source ? ` (${first.source})` : ''}`;
}

const figuresDiffer: Finder = ({ head, reports }) => {
  const figure = head.figures.find(({ kind }) => kind === 'disputed');
  if (!figure) return [];
  const quoted = new Set(figure.values.flatMap((value) => value.reports.map(({ articleId }) => articleId)));
  const sides = figure.values.map((value) => amountOf(figure, value));
  return [
    {
      reason: `Figures differ: ${sides.join(' against ')}.`,
      causes: reports().filter(({ id }) => quoted.has(id)),
    },
  ];
};

/** This is only the suspicion. The handler judges it, once its wait is over. */
const blindSpot: Finder = ({ head, reports }, _rule, readers) => {
  if (head.languages.some((lang) => readers.includes(lang))) return [];
  const elsewhere = `${publishers(head.publishers)} ${inLanguages(head.languages)}`;
  return [{ reason: `Reported by ${elsewhere}, and by none ${inLanguages(readers)}.`, causes: reports() }];
};

const FINDERS: Record<Trigger, Finder> = {
  'new-story': newStory,
  'new-language': newLanguage,
  surge,
  'figures-differ': figuresDiffer,
  'blind-spot': blindSpot,
};

/** What the rule finds in the story as it now is, whether or not that has fired, and before its filters and its `minPublishers`. */
export function find(story: WatchedStory, rule: Rule, readers: readonly string[]): Finding[] {
  return FINDERS[rule.on](story, rule, readers);
}
