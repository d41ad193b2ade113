const CODE = /^[a-z]{2}$/i;

/** Names in common use that Intl does not write. */
const OTHER_NAMES: [name: string, code: string][] = [
  ['USA', 'US'],
  ['United States of America', 'US'],
  ['Great Britain', 'GB'],
  ['Britain', 'GB'],
  ['UAE', 'AE'],
  ['Turkey', 'TR'],
  ['Czech Republic', 'CZ'],
  ['Ivory Coast', 'CI'],
  ['Myanmar', 'MM'],
  ['Burma', 'MM'],
  ['Slovak Republic', 'SK'],
  ['Macedonia', 'MK'],
  ['Bosnia-Herzegovina', 'BA'],
  ['Swaziland', 'SZ'],
  ['East Timor', 'TL'],
  ['Democratic Republic of the Congo', 'CD'],
  ['Republic of the Congo', 'CG'],
  ['Russian Federation', 'RU'],
  ['Republic of Korea', 'KR'],
  ['The Netherlands', 'NL'],
  ['Macau', 'MO'],
  ['West Bank', 'PS'],
  ['Gaza Strip', 'PS'],
];

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

let regions: readonly string[] | undefined;
let codesByName: Map<string, string> | undefined;

function fold(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replace('&', 'and')
    .replace(/^saint/, 'st')
    .replace(/\P{L}/gu, '');
}

/** Every code of two letters that Intl has a name for. Some, such as EU, are of no country. */
export function regionCodes(): readonly string[] {
  if (regions) return regions;
  const english = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  // Intl also names retired codes, such as DD, after their successors.
  regions = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) => english.of(code) && new Intl.Locale(`und-${code}`).region === code,
  );
  return regions;
}

function listNames(): Map<string, string> {
  const names = new Map(OTHER_NAMES.map(([name, code]) => [fold(name), code]));
  for (const style of ['long', 'short'] as const) {
    const display = new Intl.DisplayNames('en', { type: 'region', style, fallback: 'none' });
    for (const code of regionCodes()) {
      const name = display.of(code);
      if (name) names.set(fold(name), code);
    }
  }
  return names;
}

/** The code of a country that is given by its code or its English name. Undefined for anything else. */
export function countryCode(given: string): string | undefined {
  if (CODE.test(given)) return given.toUpperCase();
  codesByName ??= listNames();
  return codesByName.get(fold(given));
}
