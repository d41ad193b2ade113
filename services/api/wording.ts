import type { z } from 'zod';

/** What the page calls the parameters and fields whose names are no plain words. */
const LABELS: Record<string, string> = {
  url: 'address',
  every: 'time between polls',
  with: 'other story',
  articleId: 'article',
  merged: 'merged story',
  q: 'search',
  by: 'method',
  lang: 'language',
  notLang: 'languages left out',
  since: 'first date',
  until: 'last date',
  changedSince: 'time of the last visit',
  newSince: 'time after which they began',
  grownSince: 'time after which they grew',
  routine: 'routine stories included',
  muted: 'muted stories included',
  days: 'number of days',
  minPublishers: 'least number of publishers',
  minLanguages: 'least number of languages',
  sort: 'order',
  reader: 'language to read in',
  limit: 'number of items',
  cursor: 'place in the list',
  on: 'kind of alert',
  of: 'kind',
  to: 'destinations',
};

export function labelOf(name: string): string {
  return Object.hasOwn(LABELS, name) ? (LABELS[name] as string) : name.replace(/[A-Z]/g, ' $&').toLowerCase();
}

const TYPES: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};
const UNITS: Record<string, string> = { string: ' characters', array: ' items' };

/** For the checks whose schemas give no words of their own. */
export const plainIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type')
    return issue.input === undefined
      ? 'it is missing'
      : `expected ${TYPES[issue.expected] ?? issue.expected}`;
  if (issue.code === 'too_small' && issue.origin in UNITS && issue.minimum === 1) return 'it is empty';
  if (issue.code === 'too_small')
    return `expected ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${UNITS[issue.origin] ?? ''}`;
  if (issue.code === 'too_big')
    return `expected ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}${UNITS[issue.origin] ?? ''}`;
  if (issue.code === 'invalid_value') return `expected one of ${issue.values.join(', ')}`;
  if (issue.code === 'unrecognized_keys') return `there is nothing called ${issue.keys.join(' or ')} here`;
  return undefined;
};

/** The cause in words for a reader, and beside it the names that a program sent. */
export function refusalOf(issues: readonly { path: readonly PropertyKey[]; message: string }[]) {
  const causes = issues.map(({ path, message }) => {
    const name = path.findLast((step) => typeof step === 'string');
    return name === undefined ? message : `the ${labelOf(name)}: ${message}`;
  });
  const named = issues.filter(({ path }) => path.length > 0);
  return {
    error: [...new Set(causes)].join('; '),
    fields: Object.fromEntries(named.map(({ path, message }) => [path.map(String).join('.'), message])),
  };
}
