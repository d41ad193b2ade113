import { articleSchema } from '../../events/index.ts';
import { parseDate } from '../../language/dates/index.ts';
import { countryCode } from '../../platform/countries/index.ts';
import { columnKey, matchColumns } from '../tables/index.ts';
import { isPlaceholder, isWithdrawn } from './services.ts';
import type { Words } from './word-ids.ts';

/** Stored ids are derived from these, so the list cannot change. */
const PLAIN_SOURCES = ['source', 'sourcename', 'outlet', 'publication'];

/** The names that exports give to an article's fields. Its own name comes first, and wins. */
const NAMES = {
  id: ['id', 'articleid'],
  title: ['title', 'headline', 'articletitle', 'titre', 'titel', 'titulo', 'titolo'],
  text: [
    ...['text', 'fulltext', 'maintext', 'articletext', 'articlebody', 'bodytext', 'body', 'content'],
    ...['description', 'summary', 'texte', 'texto', 'testo'],
  ],
  url: ['url', 'link', 'articleurl', 'weburl', 'permalink'],
  source: [...PLAIN_SOURCES, 'medianame', 'sourcecommonname', 'sourcetitle', 'domain'],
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
    ...['createdat', 'created', 'createdon', 'createddate', 'createdutc', 'datecreated', 'creationdate'],
    ...['postedat', 'posted', 'postedon', 'postdate', 'dateposted', 'issued'],
  ],
  publisher: ['publisher'],
  country: ['country', 'sourcecountry', 'countrycode', 'pubcountry'],
  tags: ['tags'],
  provenance: ['provenance'],
};

const WORD_NAMES = { source: PLAIN_SOURCES, title: NAMES.title, text: NAMES.text };

export const NEEDED_COLUMNS = [...NAMES.title, ...NAMES.text];
export const KNOWN_COLUMNS = Object.values(NAMES).flat();

/** How databases, R and pandas write a missing value. */
const MISSING = /^(null|NULL|None|NaN|nan|NaT|NA|[Nn]\/[Aa]|#N\/A|\\N|-)$/;

/** In JSON, which has a null of its own, these are kept as given. */
const AS_GIVEN = new Set(['id', 'title', 'text', 'country']);

/** Markers that mean something in one column of a table: Namibia, and a word. */
const MEANT: Record<string, string> = { country: 'NA', title: 'None' };

/** Any other column may hold the date if its name speaks of one, or its value is written as only a date is. */
const DATE_NAME = /dat[aeu]|time|publi|creat|posted|updated|modified|seen|fecha|дата|日期|日付|تاريخ|날짜/;
const PLAIN_DATE = /^\s*(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?![\d/-])/;
/** When it was changed or collected is the last resort. */
const LATER_DATE =
  /updat|modif|edit|chang|scrap|crawl|fetch|collect|download|index|import|export|retriev|seen/;
const TIME_OF_DAY = /^\s*\d\d?:\d\d/;

const TAKES_NUMBERS = new Set(['id', 'published']);

/** Picks an article's fields out of rows. Rows of one file mostly have the same names, which are matched once. */
export class FieldPicker {
  #names = '';
  #columns = matchColumns([], NAMES);
  #wordColumns = matchColumns([], WORD_NAMES);
  /** The columns that are no field's, in the order in which a date is sought in them. */
  #others: { name: string; key: string }[] = [];

  /** The date is left as written. Undefined for a row that stands for no article. */
  pick(fields: Record<string, unknown>, inTable: boolean) {
    const names = Object.keys(fields);
    if (names.join('\n') !== this.#names) {
      this.#names = names.join('\n');
      this.#columns = matchColumns(names, NAMES);
      this.#wordColumns = matchColumns(names, WORD_NAMES);
      this.#others = names
        .map((name) => ({ name, key: columnKey(name) }))
        .filter(({ key }) => !KNOWN_COLUMNS.includes(key))
        .sort((a, b) => Number(LATER_DATE.test(a.key)) - Number(LATER_DATE.test(b.key)));
    }
    const given = Object.entries(this.#columns).flatMap(([field, columns]) => {
      const usable = columns.filter((column) => !misleads(column, fields[column]));
      const value = firstValue(field, usable, fields, inTable);
      return value === undefined ? [] : [[field, plainValue(field, value)]];
    });
    const { published, ...others } = Object.fromEntries(given);
    if (isWithdrawn(fields, others)) return undefined;
    const date: unknown = published ?? this.#otherDate(fields);
    const words = this.#words(fields, inTable);
    return { date: this.#withTime(date, fields), parsed: articleSchema.safeParse(others), words };
  }

  #words(fields: Record<string, unknown>, inTable: boolean): Words {
    const written = Object.entries(this.#wordColumns).flatMap(([field, columns]) => {
      const value = plainValue(field, firstValue(field, columns, fields, inTable));
      return typeof value === 'string' && value.trim() ? [[field, value]] : [];
    });
    return Object.fromEntries(written);
  }

  /** Without a date, old news would pass for today's, so a file with no column of a known name is searched. */
  #otherDate(fields: Record<string, unknown>): unknown {
    if (this.#columns.published.length > 0) return undefined;
    const column = this.#others.find(({ name, key }) => {
      const value = fields[name];
      if (typeof value !== 'string' && typeof value !== 'number') return false;
      // A small number, such as a reading time, could pass for a spreadsheet's day.
      const mayBeDate = DATE_NAME.test(key) ? !(Number(value) < 1e7) : PLAIN_DATE.test(String(value));
      const reading = mayBeDate ? parseDate(value) : undefined;
      return reading && (reading.time !== undefined || reading.ambiguous);
    });
    return column && fields[column.name];
  }

  /** Some tables keep the time of day in a column of its own. */
  #withTime(date: unknown, fields: Record<string, unknown>): unknown {
    const column = this.#others.find(({ key }) => key === 'time');
    const time = column && fields[column.name];
    const isDay = typeof date === 'string' && PLAIN_DATE.test(date) && date.trim().length <= 10;
    return isDay && typeof time === 'string' && TIME_OF_DAY.test(time) ? `${date} ${time}` : date;
  }
}

/** A data set's `domain` is as often a subject, such as "politics", as a site. */
function misleads(column: string, value: unknown): boolean {
  return isPlaceholder(value) || (column.toLowerCase() === 'domain' && !/\S\.\S/.test(String(value)));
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
  if (field === 'country' && typeof value === 'string') return countryCode(value.trim()) ?? value;
  if (field === 'source' && value instanceof Object && 'name' in value) return value.name;
  if (field === 'source' && value instanceof Object && 'title' in value) return value.title;
  return value;
}
