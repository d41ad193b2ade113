import { articleSchema } from '../events/index.ts';
import { matchColumns } from '../tables/index.ts';

/** The names that exports give to an article's fields. Its own name comes first, and wins. */
const NAMES = {
  id: ['id', 'articleid'],
  title: ['title', 'headline', 'articletitle', 'titre', 'titel', 'titulo', 'titolo'],
  text: [
    ...['text', 'fulltext', 'maintext', 'articletext', 'articlebody', 'bodytext', 'body', 'content'],
    ...['description', 'summary', 'texte', 'texto', 'testo'],
  ],
  url: ['url', 'link', 'articleurl', 'weburl', 'permalink'],
  source: ['source', 'sourcename', 'outlet', 'publication'],
  lang: ['lang', 'language', 'languagecode', 'langue', 'sprache', 'idioma'],
  published: [
    ...[
      'published',
      'publishedat',
      'publishedon',
      'publisheddate',
      'publishdate',
      'pubdate',
      'datepublished',
    ],
    ...['datepublish', 'publicationdate', 'datetime', 'timestamp', 'date', 'datum', 'fecha'],
  ],
  publisher: ['publisher'],
  country: ['country'],
  tags: ['tags'],
  provenance: ['provenance'],
};

export const NEEDED_COLUMNS = [...NAMES.title, ...NAMES.text];
export const KNOWN_COLUMNS = Object.values(NAMES).flat();

/** How databases, R and pandas write a missing value. */
const MISSING = /^(null|NULL|None|NaN|nan|NaT|NA|[Nn]\/[Aa]|#N\/A|\\N|-)$/;

/** In JSON, which has a null of its own, these are kept as given. */
const AS_GIVEN = new Set(['id', 'title', 'text', 'country']);

/** Markers that mean something in one column of a table: Namibia, and a word. */
const MEANT: Record<string, string> = { country: 'NA', title: 'None' };

const TAKES_NUMBERS = new Set(['id', 'published']);

/** Picks an article's fields out of rows. Rows of one file mostly have the same names, which are matched once. */
export class FieldPicker {
  #names = '';
  #columns = matchColumns([], NAMES);

  /** The date is left as written. */
  pick(fields: Record<string, unknown>, inTable: boolean) {
    const names = Object.keys(fields);
    if (names.join('\n') !== this.#names) {
      this.#names = names.join('\n');
      this.#columns = matchColumns(names, NAMES);
    }
    const given = Object.entries(this.#columns).flatMap(([field, columns]) => {
      const value = firstValue(field, columns, fields, inTable);
      return value === undefined ? [] : [[field, plainValue(field, value)]];
    });
    const { published, ...others } = Object.fromEntries(given);
    return { date: published as unknown, parsed: articleSchema.safeParse(others) };
  }
}

function saysNothing(field: string, text: string, inTable: boolean): boolean {
  const isMeant = inTable ? MEANT[field] === text : AS_GIVEN.has(field);
  return text === '' || (MISSING.test(text) && !isMeant);
}

function firstValue(
  field: string,
  columns: string[],
  fields: Record<string, unknown>,
  inTable: boolean,
): unknown {
  for (const column of columns) {
    const value = fields[column];
    const isMissing = typeof value === 'string' && saysNothing(field, value.trim(), inTable);
    // Under a name that is not ours, a value that the field cannot take is something else.
    const fits = typeof value === 'string' || (typeof value === 'number' && TAKES_NUMBERS.has(field));
    const isForeign = !fits && column.toLowerCase() !== field;
    if (value !== null && !isMissing && !isForeign) return value;
  }
  return undefined;
}

function plainValue(field: string, value: unknown): unknown {
  if (field === 'tags' && typeof value === 'string') return value.split(/[,;|]/).map((tag) => tag.trim());
  if (field === 'source' && value instanceof Object && 'name' in value) return value.name;
  return value;
}
