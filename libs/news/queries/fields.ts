import { NEWS_TOPICS } from '../../events/index.ts';
import { primaryTag, UNDETERMINED } from '../../language/tags/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { countryNamed, placeNamed } from './places.ts';
import type { Field, Query } from './query.ts';
import { hasWord } from './terms.ts';

const among = (known: readonly string[]) => (typed: string) =>
  known.find((each) => each === typed.toLowerCase());
const withWord = (typed: string) => (hasWord(typed) ? typed : undefined);

/** How each field's value is made canonical, and what it should have been if it cannot be. */
const READERS: Record<Field, [read: (typed: string) => string | undefined, expected: string]> = {
  entity: [withWord, 'a name, such as entity:"Marie Curie"'],
  place: [placeNamed, 'a country\'s code or name, or a large city: place:IR, place:"South Korea"'],
  topic: [among(NEWS_TOPICS), `one of ${NEWS_TOPICS.join(', ')}`],
  lang: [(typed) => (typed === UNDETERMINED ? typed : primaryTag(typed)), 'a language, such as lang:ar'],
  tag: [(typed) => typed, "one of your feeds' tags"],
  country: [countryNamed, "a country's code or name, such as country:QA"],
  outlet: [(typed) => typed, "an outlet's name"],
  keyword: [withWord, 'a word, or words in quotation marks'],
  is: [among(['routine']), 'is:routine'],
};

/** Any of the values will do. */
export function fieldQuery(field: Field, values: readonly string[]): Query {
  const [read, expected] = READERS[field];
  const given = values.map((typed) => typed.trim()).filter(Boolean);
  if (given.length === 0)
    throw new UsageError(`the query has nothing right after ${field}: Expected ${expected}`);
  const choices = given.map((typed): Query => {
    const value = read(typed);
    if (value === undefined) throw new UsageError(`the query has ${field}:${typed}; expected ${expected}`);
    return { kind: 'field', field, value };
  });
  return choices.length === 1 ? (choices[0] as Query) : { kind: 'any', of: choices };
}
