// The gazetteer: for each language and each script, the spellings of each place, by its id.
import anyAscii from 'any-ascii';

const LANGUAGES = 'ar de en es fa fr he hi it ja ko pl pt ru tr uk zh'.split(' ');
/** GeoNames does not say which language a spelling is of, so its names are filed by script. */
const SCRIPTS = {
  Arab: /^[\p{sc=Arabic}\p{M}\u200c -]{3,}$/u,
  Cyrl: /^[\p{sc=Cyrillic} -]{3,}$/u,
  Deva: /^[\p{sc=Devanagari} ]{3,}$/u,
  Hang: /^[\p{sc=Hangul} ]{2,}$/u,
  Hani: /^(\p{sc=Han}{2,}|[\p{sc=Katakana}ー・]{2,})$/u,
  Hebr: /^[\p{sc=Hebrew}' -]{3,}$/u,
  Latn: /^\p{Lu}\p{Ll}[\p{sc=Latin}' .-]+$/u,
};
/** The countries whose states or provinces the news names by themselves. */
const WITH_REGIONS = 'ar au br ca cn de es id in iq ir it jp kr mx ng pk pl ru sd sy tr ua us ye';
const MORE_REGIONS = /^(gb(eng|sct|wls|nir)|fr[a-z]{3})$/;
/** Italy's and Spain's provinces are named after towns, and too small. */
const MINOR_REGION = /^(it[a-z]+|es[a-z])$/;
const NO_NAME =
  /^(Central|Northern|Southern|Eastern|Western|North|South|East|West|Federal|Delta|Plateau|Rivers|Jewish)$/;
const LEAST_PEOPLE = 400_000;
/** Smaller cities make world news from these. */
const LEAST_PEOPLE_IN = [
  [30_000, 'IL PS LB'],
  [100_000, 'UA SY DE FR GB PL NL BE CH AT PT IE ES IT'],
  [200_000, 'RU US KR JP IR CA AU'],
];
/** A spelling that is this short is mostly an ordinary word too, unless the place is large. */
const SHORT = { Arab: 4, Cyrl: 4, Deva: 3, Hang: 2, Hani: 2, Hebr: 4, Latn: 6 };
const LARGE = 1_000_000;
const HAN_KIND =
  /(自治共和国|自治共和國|共和国|自治[区區州]|特别行政区|边疆区|地方|大区|[州省邦県縣府都市])$/;

const standingOf = ({ population, countrycode }) =>
  population /
  (LEAST_PEOPLE_IN.find(([, countries]) => countries.includes(countrycode))?.[0] ?? LEAST_PEOPLE);
const plain = (name) => anyAscii(name).toLowerCase();
const idOf = (country, name) => `${country}/${plain(name).replace(/'/g, '').replace(/\W+/g, '-')}`;
const consonants = (name) =>
  plain(name)
    .replace(/[^a-z]|[aeiouyhj]/g, '')
    .replace(/[cqg]/g, 'k')
    .replace(/[wf]/g, 'v')
    .replace(/z/g, 's')
    .replace(/(.)\1/g, '$1');

export function placeTables(sources) {
  const tables = new Map();
  /** The first place to claim a spelling keeps it. */
  const add = (table, id, name) => {
    if (!tables.has(table)) tables.set(table, new Map());
    const names = /\p{sc=Han}/u.test(name)
      ? [name, sources.simplified(name), sources.traditional(name)]
      : [name];
    for (const each of names) if (!tables.get(table).has(each)) tables.get(table).set(each, id);
  };

  const all = sources.cities().sort((a, b) => standingOf(b) - standingOf(a) || a.geonameid - b.geonameid);
  const byName = new Map();
  for (const city of all.toReversed()) {
    city.id = idOf(city.countrycode, city.name.replace(/ City$/, ''));
    for (const name of city.alternatenames) byName.set(`${city.countrycode} ${plain(name)}`, city);
  }
  for (const city of all.toReversed()) byName.set(`${city.countrycode} ${plain(city.name)}`, city);
  const cityCalled = (country, name) => byName.get(`${country} ${plain(name)}`);
  const chief = new Set();

  const zoneCities = new Map();
  for (const zone of new Set(all.map(({ timezone }) => timezone))) {
    const { countrycode } = all.find(({ timezone }) => timezone === zone);
    const city = cityCalled(countrycode, zone.split('/').at(-1).replaceAll('_', ' '));
    // CLDR files a zone under its first name, such as Asia/Calcutta.
    const first = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
    if (city?.population >= 100_000) zoneCities.set(first, city);
  }

  const regionIds = regionIdsOf(sources, cityCalled);
  for (const lang of LANGUAGES) {
    for (const [country, words] of sources.countryWords(lang)) {
      for (const word of words) {
        const name = word.replaceAll('*', '').trim();
        const isCountry = word === words[0] || (word.endsWith('*') && lang !== 'ru');
        const city = isCountry ? undefined : (cityCalled(country, name) ?? cityCalled(country, `${name}а`));
        if (city) chief.add(city);
        // In these languages an adjective has no capital, whatever the source writes.
        const isAdjective = word.endsWith('*') && /^(fr|pt)$/.test(lang);
        add(lang, city?.id ?? country, isAdjective ? name.toLowerCase() : name);
      }
    }
    for (const [zone, name] of sources.zoneCities(lang)) {
      const city = zoneCities.get(zone);
      if (city) add(lang, city.id, name);
    }
    for (const [code, name] of withoutKinds(sources.regions(lang), sources.regions('en'))) {
      if (!regionIds.has(code)) continue;
      const bare = name.replace(HAN_KIND, '');
      const isLongEnough = bare.length > 2 || (bare.length === 2 && /^(cn|jp|kr)/.test(code));
      if (isLongEnough) add(lang, regionIds.get(code), bare);
    }
  }

  for (const city of all) {
    if (standingOf(city) < 1 && !chief.has(city)) continue;
    const isKnown = chief.has(city) || city.population >= LARGE;
    for (const name of [city.name, ...city.alternatenames]) {
      const script = Object.keys(SCRIPTS).find((each) => SCRIPTS[each].test(name));
      if (!script) continue;
      const isAtHome = { Hani: /CN|JP|TW/, Hang: /KR/, Hebr: /IL/ }[script]?.test(city.countrycode);
      if (name !== city.name && name.length <= SHORT[script] && !isAtHome && !chief.has(city)) continue;
      // The others are nicknames, names of the past, and machines' transliterations.
      const isSpelling = isKnown && consonants(name) === consonants(city.name) && name.length > SHORT.Latn;
      if (script === 'Latn' && name !== city.name && !isSpelling) continue;
      add(script, city.id, script === 'Hani' && name.length > 2 ? name.replace(/市$/, '') : name);
    }
  }

  return Array.from(tables, ([table, names]) => {
    const byId = {};
    for (const [name, id] of names) byId[id] = byId[id] ? `${byId[id]}|${name}` : name;
    return [`places/${table}.json`, byId];
  });
}

/** A region that is called after a city has that city's id, since reports say "Kursk" for both. */
function regionIdsOf(sources, cityCalled) {
  const english = sources.regions('en');
  const names = ['en', 'de', 'fr'].map((lang) => withoutKinds(sources.regions(lang), english));
  const ids = new Map();
  for (const [code, name] of english) {
    const country = code.slice(0, 2).toUpperCase();
    const isWanted = WITH_REGIONS.includes(code.slice(0, 2)) || MORE_REGIONS.test(code);
    if (!isWanted || MINOR_REGION.test(code) || NO_NAME.test(name)) continue;
    const city = names
      .map((list) => cityCalled(country, list.get(code) ?? ''))
      .find(
        (each) => each && each.population >= 50_000 && plain(each.name).startsWith(plain(name).slice(0, 4)),
      );
    ids.set(code, city?.id ?? idOf(country, name));
  }
  return ids;
}

/** Takes off words such as "область": they begin or end many names whose English has no word in common. */
function withoutKinds(names, english) {
  const uses = new Map();
  for (const [code, name] of names) {
    const words = name.toLowerCase().split(' ');
    if (words.length > 1) for (const word of words) uses.set(word, [...(uses.get(word) ?? []), code]);
  }
  const kinds = new Set();
  for (const [word, codes] of uses) {
    const counts = new Map();
    for (const code of codes) {
      for (const part of (english.get(code) ?? '').split(' ')) counts.set(part, (counts.get(part) ?? 0) + 1);
    }
    if (codes.length >= 10 && Math.max(...counts.values()) < codes.length / 4) kinds.add(word);
  }
  return new Map(
    Array.from(names, ([code, name]) => {
      const words = name.replace(/ ?\(.*/, '').split(' ');
      while (words.length > 1 && kinds.has(words[0].toLowerCase())) words.shift();
      while (words.length > 1 && kinds.has(words.at(-1).toLowerCase())) words.pop();
      return [code, words.join(' ')];
    }),
  );
}
