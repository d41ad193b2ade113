import type { Entity, PartArticle, Quote, Story } from '../../events/index.ts';
import { plainSpelling } from '../../language/names/index.ts';
import { countryCode } from '../../platform/countries/index.ts';
import type { Field } from './query.ts';
import { termsOf } from './terms.ts';

type Article = Pick<PartArticle, 'title' | 'lang'> & {
  [Key in 'source' | 'country' | 'tags']?: PartArticle[Key] | undefined;
};

/** What a query can ask about: a head with its articles, and its claims where they are at hand. */
export interface SearchedStory
  extends Pick<Story, 'title' | 'summary' | 'languages' | 'about' | 'tags' | 'countries'> {
  articles: readonly Article[];
  claims?: readonly { evidence: readonly Quote[] }[];
}

/** A story, ready for any number of queries. Its text is read when the first of them needs it. */
export interface Searchable {
  labels: ReadonlySet<string>;
  /** Its terms in order, each between spaces. */
  text(): string;
}

/** A growing story brings the same headlines with each revision. This many cover those of a busy hour. */
const REMEMBERED = 20_000;

const remembered = new Map<string, string>();

/** A story has a label for each value of each field: `topic:sport`, `place:ir`. */
export function labelOf(field: Field, value: string): string {
  return `${field}:${field === 'entity' ? value : value.normalize('NFC').toLowerCase()}`;
}

export const ROUTINE = labelOf('is', 'routine');

/** So many of a story's names are its chief ones. The others may be mentioned in passing. */
const CHIEF_NAMES = 2;

/** The label of the stories in which an unlisted name is written so. */
export const spelledLabel = (spelling: string) => `spelled:${plainSpelling(spelling)}`;

const UNSPELLED = 'spelled:';

/** The label of the stories that have this one for a chief name. */
export const chiefLabel = (label: string) => `chief:${label}`;

/** No list tells whom a family name stands for if the id is by sound, so the story does. */
function labelsOfEntity({ id, name, spellings }: Entity): string[] {
  const written = id.startsWith('~') ? [name.split(' ').at(-1) as string, ...spellings] : [];
  return [labelOf('entity', id), ...written.map(spelledLabel).filter((label) => label !== UNSPELLED)];
}

export function labelsOf(
  story: Pick<SearchedStory, 'languages' | 'about' | 'tags' | 'countries'>,
  articles: readonly Pick<Article, 'source' | 'country' | 'tags'>[],
): Set<string> {
  const { about, languages, tags = [], countries = [] } = story;
  const values: Partial<Record<Field, readonly string[]>> = {
    topic: about?.topic ? [about.topic] : [],
    is: about?.routine ? ['routine'] : [],
    place: about?.countries ?? [],
    lang: languages,
    tag: [...tags, ...articles.flatMap((article) => article.tags ?? [])],
    country: [...new Set([...countries, ...articles.flatMap(({ country }) => country ?? [])])].map(
      (country) => countryCode(country) ?? country,
    ),
    outlet: articles.map(({ source }) => source ?? ''),
  };
  const named = about?.entities.map(labelsOfEntity) ?? [];
  return new Set([
    ...Object.entries(values).flatMap(([field, all]) =>
      [...new Set(all)].map((value) => labelOf(field as Field, value)),
    ),
    ...named.flat(),
    ...named.slice(0, CHIEF_NAMES).flat().map(chiefLabel),
  ]);
}

function termsOnce(text: string, lang: string): string {
  const key = `${lang} ${text}`;
  let terms = remembered.get(key);
  if (terms === undefined) {
    if (remembered.size >= REMEMBERED) remembered.clear();
    terms = termsOf(text, lang);
    remembered.set(key, terms);
  }
  return terms;
}

/** With those of their translations. */
export function termsOfQuotes(quotes: readonly Pick<Quote, 'text' | 'lang' | 'translations'>[]): string {
  const all = quotes.flatMap(({ text, lang, translations = {} }) => [
    termsOnce(text, lang),
    ...Object.entries(translations).map(([reader, translation]) => termsOnce(translation, reader)),
  ]);
  return [...new Set(all)].join(' ');
}

export function searchableOf(story: SearchedStory): Searchable {
  const { title, summary, articles, claims = [] } = story;
  let text: string | undefined;
  const quotes = () => [
    ...articles.map(({ title, lang }) => ({ text: title, lang })),
    ...Object.values(title),
    ...Object.values(summary).flat(),
    ...claims.flatMap(({ evidence }) => evidence),
  ];
  return { labels: labelsOf(story, articles), text: () => (text ??= ` ${termsOfQuotes(quotes())} `) };
}
