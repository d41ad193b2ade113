import { languageName } from '../../language/tags/index.ts';

export { languageName };

const regions = new Intl.DisplayNames('en', { type: 'region' });
const conjunction = new Intl.ListFormat('en-GB');

export const DEGRADED = 'Some of its articles have yet to be matched by meaning.';

export function languageNames(list: readonly string[]): string {
  return conjunction.format(list.map(languageName));
}

export function countryName(code: string): string {
  return (/^[A-Z]{2}$/.test(code) && regions.of(code)) || code;
}
