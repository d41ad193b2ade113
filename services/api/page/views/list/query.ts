import type { Parameters } from '../../client.ts';
import { term } from '../../components/subjects.tsx';
import { addressWith, amend, parameter } from '../../state/address.ts';
import { isMoment } from './days.ts';

export const SINCE_A_VISIT = ['changedSince', 'newSince', 'grownSince'];
const MOMENTS = ['since', 'until', ...SINCE_A_VISIT];
/** The parameters of the page's address that the API takes as they are. */
const PASSED_ON = ['lang', 'notLang', 'country', 'minPublishers', 'minLanguages', 'status', ...MOMENTS];
/** These become terms of the query, and a story must have all their values. */
const FACETS = ['topic', 'place', 'entity', 'tag'];
const FILTERS = [...PASSED_ON, ...FACETS];

/** What a list is of, whatever its filters. */
export interface Scope {
  /** A term of the query. */
  subject?: string;
  watch?: string;
  /** Its own page shows a subject that is muted. */
  isMuted?: boolean;
}

export const WIDE = matchMedia('(min-width: 861px)');

export const filtersInUse = () => FILTERS.filter(parameter).length;

export const unfiltered = () => addressWith(Object.fromEntries(FILTERS.map((name) => [name, ''])));

/** A tag may have a comma, so there is only one. */
export const listIn = (name: string) =>
  (name === 'tag' ? [parameter(name)] : parameter(name).split(',')).filter(Boolean);

/** On a phone the filters stand above the list, and the reader stays among them. */
export function setFilter(name: string, value: string): void {
  amend(addressWith({ [name]: value }), { toTop: WIDE.matches });
}

/** What the address has for a date, if it is none. */
export const faultyMoment = () => MOMENTS.map(parameter).find((text) => text && !isMoment(text));

export const facetTerms = () => FACETS.flatMap((field) => listIn(field).map((value) => term(field, value)));

/** What the API is asked for the address. Routine and muted stories are left out unless it asks for them. */
export function apiQuery({ subject, watch, isMuted }: Scope, { isFiltered = true } = {}): Parameters {
  return {
    q: [subject, ...(isFiltered ? facetTerms() : []), parameter('q')].filter(Boolean).join(' '),
    watch,
    ...Object.fromEntries((isFiltered ? PASSED_ON : []).map((name) => [name, parameter(name)])),
    routine: parameter('routine') ? '' : 'false',
    muted: parameter('muted') || isMuted ? '' : 'false',
  };
}
