/** The tag of a text whose language is not known. */
export const UNDETERMINED = 'und';

/** Codes that say "no single language", and what producers write for want of one. */
const NO_LANGUAGE = new Set([UNDETERMINED, 'mis', 'mul', 'zxx', 'unk', 'xxx', 'all', 'any', 'nil']);

/** Codes in good standing, which ICU would replace by those of related languages. */
const KEPT = new Set(['tl', 'sh', 'tw', 'bh']);

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const inEnglish = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

const canonicalTags = new Map<string, string>();

let tagsByName: Map<string, string> | undefined;

/** ISO 639-2 and -3 codes and retired ones become today's shortest: `fre`, `cmn`, `iw` are `fr`, `zh`, `he`. */
export function canonicalTag(code: string): string {
  if (KEPT.has(code)) return code;
  const tag = canonicalTags.get(code) ?? new Intl.Locale(code).language ?? UNDETERMINED;
  canonicalTags.set(code, tag);
  // Filipino is standard Tagalog, and no detector tells them apart.
  return tag === 'fil' ? 'tl' : tag;
}

function fold(name: string): string {
  return name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Every language with a two-letter code, by its English name and by its own. */
function listNames(): Map<string, string> {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const tags = new Set(codes.filter((code) => inEnglish.of(code)).map(canonicalTag));
  const names = new Map<string, string>();
  for (const tag of tags) {
    for (const display of [new Intl.DisplayNames([tag, 'en'], { type: 'language' }), inEnglish]) {
      names.set(fold(display.of(tag) ?? tag), tag);
    }
  }
  return names;
}

/**
 * The BCP 47 primary tag of a language as people write it: `EN`, `en_US`, `eng`, `English` and
 * `English (US)` are all `en`. Undefined for what names no language.
 */
export function primaryTag(given: string | undefined): string | undefined {
  const name = fold(given ?? '').trim();
  const first = /^\p{L}*/u.exec(name)?.[0] ?? '';
  if (first === '' || NO_LANGUAGE.has(first)) return undefined;
  // ICU knows every code of two letters, but few of the thousands that have three.
  const isCode = /^[a-z]{3}$/.test(first) || (/^[a-z]{2}$/.test(first) && inEnglish.of(first));
  if (isCode) return canonicalTag(first);
  tagsByName ??= listNames();
  return tagsByName.get(name) ?? tagsByName.get(first);
}

/** A primary tag's name in English, or the tag itself where it has none. */
export function languageName(tag: string): string {
  if (tag === UNDETERMINED) return 'Unknown language';
  return (/^[a-z]{2,3}$/.test(tag) && inEnglish.of(tag)) || tag;
}
