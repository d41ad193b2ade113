/** Spellings that transliteration confuses, in the order in which they are tried. */
const SPELLINGS: [RegExp, string][] = [
  [/[^a-z]/g, ''],
  [/t?s?ch|d?zh|dj|c(?=[eiyz])|[jz]/g, 's'],
  [/x/g, 'ks'],
  [/[cgq]/g, 'k'],
  [/[bf]/g, 'p'],
  [/r/g, 'l'],
  [/n(?=p)/g, 'm'],
  [/[aeiouyhvw]/g, ''],
  [/(.)\1+/g, '$1'],
];

/**
 * The consonants of a transliterated name, in classes that survive a change of script: Arabic and Hebrew
 * write few vowels, Arabic has no p, and Japanese and Korean have one sound for l and r.
 */
export function soundOf(ascii: string): string {
  return SPELLINGS.reduce((sound, [spelling, as]) => sound.replace(spelling, as), ascii);
}
