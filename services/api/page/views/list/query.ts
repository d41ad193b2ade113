import type { Parameters } from '../../client.ts';
import { addressWith, amend, parameter } from '../../state/address.ts';
import { isMoment } from './days.ts';

/** The parameters of the page's address that the API takes as they are. */
const MOMENTS = ['since', 'until', 'changedSince'];
const FILTERS = ['lang', 'notLang', 'country', 'minPublishers', 'minLanguages', 'status', ...MOMENTS];

export const WIDE = matchMedia('(min-width: 861px)');

export const filtersInUse = () => FILTERS.filter(parameter).length;

export const unfiltered = () => addressWith(Object.fromEntries(FILTERS.map((name) => [name, ''])));

export const listIn = (name: string) => parameter(name).split(',').filter(Boolean);

/** On a phone the filters stand above the list, and the reader stays among them. */
export function setFilter(name: string, value: string): void {
  amend(addressWith({ [name]: value }), { toTop: WIDE.matches });
}

/** What the address has for a date, if it is none. */
export const faultyMoment = () => MOMENTS.map(parameter).find((text) => text && !isMoment(text));

/** What the API is asked for the address. */
export function apiQuery({ isFiltered = true } = {}): Parameters {
  return Object.fromEntries(['q', ...(isFiltered ? FILTERS : [])].map((name) => [name, parameter(name)]));
}
