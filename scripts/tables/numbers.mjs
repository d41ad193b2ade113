// The words for numbers, by language, from CLDR's rules for spelling them out.

/** Chinese, Japanese and Korean are read by their characters. */
const LANGUAGES = `ar bg ca cs da de el en es fa fr he hi hr hu id it nb nl no pl pt ro ru sk sr sv sw tr uk vi`;
const VALUES = [
  ...Array.from({ length: 99 }, (_, at) => at + 1),
  ...Array.from({ length: 9 }, (_, at) => (at + 1) * 100),
  1000,
  2000,
];

export function numberTables(sources) {
  return sources.spellings().flatMap(([lang, sets]) => {
    if (!LANGUAGES.includes(lang)) return [];
    const cardinals = Object.keys(sets).filter((name) =>
      /^%spellout-(cardinal|construct|numbering$)/.test(name),
    );
    const known = new Map();
    for (const value of VALUES) {
      for (const set of cardinals) {
        const words = spell(sets, set, value)
          .replaceAll('\u00ad', '')
          .toLowerCase()
          .trim()
          .replaceAll('-', ' ');
        const [first, ...rest] = words.split(' ');
        // The reader adds "twenty" and "one" by itself.
        const isSum = known.get(first) > 10 && known.get(first) + known.get(rest.join(' ')) === value;
        if (/^[\p{L}\p{M}' ]+$/u.test(words) && !known.has(words) && !isSum) known.set(words, value);
      }
    }
    const byValue = {};
    for (const [words, value] of known)
      byValue[value] = byValue[value] ? `${byValue[value]}|${words}` : words;
    return [[`numbers/${lang}.json`, byValue]];
  });
}

/** As much of https://unicode.org/reports/tr35/tr35-numbers.html#Rule-Based_Number_Formatting as whole numbers need. */
function spell(sets, set, value) {
  const rule = sets[set]?.findLast(([base]) => /^\d/.test(base) && Number.parseInt(base, 10) <= value);
  if (!rule) return '?';
  const [base, radix = 10] = rule[0].replace(/>/g, '').split('/').map(Number);
  let divisor = 1;
  while (divisor * radix <= base) divisor *= radix;
  const [times, rest] = [Math.floor(value / divisor), value % divisor];
  return rule[1]
    .replace(/^'|;$/g, '')
    .replace(/\[([^\]|]*)\|?([^\]]*)\]/g, (_, some, none) => (rest > 0 ? some : none))
    .replace(/\$\(\w+,(.*?)\)\$/g, (_, forms) => {
      const form = ['other', 'one', 'few'][times] ?? 'other';
      return (new RegExp(`${form}\\{(.*?)\\}`).exec(forms) ?? /other\{(.*?)\}/.exec(forms))[1];
    })
    .replace(/([←→=])([^←→=]*)\1→?/g, (_, sign, other) =>
      spell(sets, other || set, { '←': times, '→': rest, '=': value }[sign]),
    );
}
