export { compile, type Test } from './compile.ts';
export { bareWordsIn, descriptionIn } from './description.ts';
export { type Matcher, matcherOf, matcherOfTest } from './match.ts';
export { isMuted, mutedBy } from './mutes.ts';
export type { Context } from './names.ts';
export { parseQuery } from './parse.ts';
export {
  asksForRoutine,
  FIELDS,
  type Field,
  type Filters,
  LONGEST_QUERY,
  type Query,
  queryOfFilters,
} from './query.ts';
export { QueryIndex } from './query-index.ts';
export { CHIEF_BONUS, chiefLabelsOf, leastCosineFor, NEAR, NONSENSE, relevanceOf } from './relevance.ts';
export {
  labelOf,
  labelsOf,
  ROUTINE,
  type Searchable,
  type SearchedStory,
  searchableOf,
  termsOfQuotes,
} from './searchable.ts';
export { type Form, hasWord, termsOf } from './terms.ts';
