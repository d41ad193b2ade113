/** Accents, vowel points, Hindi's nukta, and the marks that stand inside words. */
const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670\u093c\p{Cf}ـ'’ʼ"׳״]/gu;
const ALIKE = new Map(
  'ıi łl øo đd ßss іи єе эе ґг ىي یي کك ةه ךכ םמ ןנ ףפ ץצ ँं ीि ूु ॉा'
    .split(' ')
    .map((pair) => [pair.slice(0, 1), pair.slice(1)]),
);
const VARIABLE = new RegExp(`[${[...ALIKE.keys()].join('')}]`, 'gu');

/** Words recur, and normalising is slow. A longer word would keep alive the text that it was cut from. */
const REMEMBERED = { words: 30_000, letters: 12 };
const remembered = new Map<string, string>();

/** A word in lower case, and without what one writer puts and another does not. For look-ups, never for show. */
export function fold(word: string): string {
  let folded = remembered.get(word);
  if (folded !== undefined) return folded;
  folded = foldAnew(word);
  if (remembered.size >= REMEMBERED.words) remembered.clear();
  if (word.length <= REMEMBERED.letters) remembered.set(word, folded);
  return folded;
}

function foldAnew(word: string): string {
  const lower = word.toLowerCase();
  if (/^[a-z ]*$/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(IGNORED, '')
    .normalize('NFC')
    .replace(VARIABLE, (letter) => ALIKE.get(letter) ?? letter);
}
