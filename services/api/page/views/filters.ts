import { choice, field, type Options } from '../components/controls.ts';
import { type Child, h } from '../dom.ts';
import { addressWith, navigate, queryNow } from '../navigation.ts';
import type { Overview } from '../shapes.ts';
import { lastVisit } from '../storage.ts';
import { countryName, languageName, languageNames, numeral } from '../wording.ts';

/** The parameters of the page's address that the API takes as they are. */
const PASSED_ON = ['q', 'lang', 'notLang', 'country', 'minPublishers', 'minLanguages', 'status', 'sort'];
const FILTERS = [...PASSED_ON.filter((name) => name !== 'q' && name !== 'sort'), 'since', 'until', 'changed'];

const DAY_EDGES = { since: 'T00:00:00', until: 'T23:59:59.999' };

export function filtersInUse(): number {
  return FILTERS.filter((name) => queryNow().has(name)).length;
}

/** What the API is asked for the address. Days are the reader's own, and so is the last visit. */
export function apiQuery(): URLSearchParams {
  const given = queryNow();
  const query = new URLSearchParams([...given].filter(([name]) => PASSED_ON.includes(name)));
  for (const [name, edge] of Object.entries(DAY_EDGES)) {
    const day = given.get(name);
    if (day) query.set(name, new Date(day + edge).toJSON() ?? day);
  }
  if (given.has('changed')) query.set('changedSince', lastVisit());
  return query;
}

const set = (name: string, value: string) => navigate(addressWith({ [name]: value }), { replace: true });
const current = (name: string) => queryNow().get(name) ?? '';
const listIn = (name: string) => current(name).split(',').filter(Boolean);

function check(key: string, label: Child, checked: boolean, toggle: () => void): HTMLElement {
  return h(
    'label.check',
    h('input', { type: 'checkbox', checked, 'data-key': key, onchange: toggle }),
    label,
  );
}

function flag(name: string, value: string, label: string): HTMLElement {
  return check(name, label, current(name) !== '', () => set(name, current(name) ? '' : value));
}

function languageChecks(counts: Overview['languages']): Child {
  const chosen = listIn('lang');
  return [...new Set([...Object.keys(counts), ...chosen])].map((lang) => {
    const toggled = chosen.includes(lang) ? chosen.filter((other) => other !== lang) : [...chosen, lang];
    const label = [h('span', languageName(lang)), h('small', numeral(counts[lang] ?? 0))];
    return check(`lang:${lang}`, label, chosen.includes(lang), () => set('lang', toggled.join(',')));
  });
}

function select(label: string, name: string, options: Options): HTMLElement {
  const isOffered = !current(name) || options.some(([value]) => value === current(name));
  const all: Options = [
    ['', 'Any'],
    ...options,
    ...(isOffered ? [] : [[current(name), current(name)] as const]),
  ];
  return choice(label, all, current(name), (value) => set(name, value));
}

function day(label: string, name: string): HTMLElement {
  const input = h('input', { type: 'date', value: current(name), 'data-key': name });
  input.addEventListener('change', () => set(name, input.value));
  return field(label, input);
}

export function filterControls({ readers, languages, countries }: Overview): Child {
  const group = (legend: string, ...content: Child[]) => h('fieldset', h('legend', legend), content);
  const countryOptions = Object.keys(countries).map((code) => [code, countryName(code)] as const);
  const sizes = ['2', '3', '5', '10'].map((least) => [least, `${least} or more`] as const);
  return [
    group(
      'Show only',
      flag('changed', '1', 'Changed since my last visit'),
      flag('minLanguages', '2', 'In several languages'),
      flag('notLang', readers.join(','), `Not in ${languageNames(readers)}`),
    ),
    Object.keys(languages).length > 0 && group('Language', languageChecks(languages)),
    group(
      'Coverage',
      select('Publishers', 'minPublishers', sizes),
      (countryOptions.length > 0 || current('country') !== '') &&
        select(
          'Country',
          'country',
          countryOptions.toSorted(([, a], [, b]) => a.localeCompare(b)),
        ),
    ),
    group('Date', day('From', 'since'), day('To', 'until')),
  ];
}

export function clearFilters(): HTMLElement {
  return h(
    'a',
    { href: addressWith(Object.fromEntries(FILTERS.map((name) => [name, '']))) },
    'Clear the filters',
  );
}
