import { toTime } from '../../../libs/events/index.ts';
import { countryName, languageName } from '../../../libs/news/view/index.ts';
import { counted, numeral } from '../../../libs/platform/display/index.ts';
import { labelOf } from '../wording.ts';

/** They shape the file, and choose no story. */
const NO_FILTERS = ['format', 'reader', 'limit', 'token'];

const SWITCHES = ['routine', 'muted'];

const NAMES: Record<string, (code: string) => string> = {
  lang: languageName,
  notLang: languageName,
  country: (code) => countryName(code.toUpperCase()),
};

const MEANING_OF_ONLY =
  '“Only” and “not in” speak of the articles under “What was checked”, which may be no more than headlines, and not of all that was written in a language.';

/** The list that a file is of. */
export interface Listed {
  /** As it was asked for. */
  query: URLSearchParams;
  /** The stories in the file, and in the whole list. */
  count: number;
  total: number;
}

function filterInWords(query: URLSearchParams): string {
  const given = [...query].filter(([name, value]) => value && !NO_FILTERS.includes(name));
  const parts = given.map(([name, value]) => {
    if (SWITCHES.includes(name)) return `${name} stories ${value === 'false' ? 'left out' : 'included'}`;
    const nameOf = NAMES[name];
    const shown = nameOf ? value.split(',').map((code) => nameOf(code.trim())) : [`“${value}”`];
    return `${labelOf(name)}: ${shown.join(', ')}`;
  });
  return parts.length > 0 ? `Filter: ${parts.join('; ')}.` : 'No filter.';
}

/** What a file must say of itself, as it is read far from the page that it came from. */
export function prefaceOf(now: number, listed?: Listed): string[] {
  const always = [`Exported by crosswire at ${toTime(now)}.`, MEANING_OF_ONLY];
  if (!listed) return always;
  const { query, count, total } = listed;
  const extent =
    total > count
      ? `The first ${numeral(count)} of ${numeral(total)} stories: narrow the filter to get the others.`
      : `The whole list: ${counted(count, 'story', 'stories')}.`;
  return [extent, filterInWords(query), ...always];
}
