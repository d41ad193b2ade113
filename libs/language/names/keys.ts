import { candidatesIn } from './candidates.ts';
import { pronunciationsOf } from './pronunciation.ts';
import { pairKeys, wordKeys } from './sounds.ts';

const SYLLABIC = /^[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}]/u;

/**
 * Keys for the sound of every word that may be a name, and of every two in a row, as often as they occur. One name
 * has some of the same keys in any script. Where a script has no capitals most keys are of ordinary words, so weigh
 * each by its rarity, best within the text's own language. Places have none: see `placesIn`.
 */
export function soundKeys(text: string, lang: string): string[] {
  const keys: string[] = [];
  let before: string[] = [];
  for (const { forms, continues } of candidatesIn(text, lang)) {
    const sounds = forms.flatMap((form) => pronunciationsOf(form, lang));
    const isSyllabic = SYLLABIC.test(forms[0] ?? '');
    const pairs = continues
      ? before.flatMap((first) => sounds.flatMap((second) => pairKeys(first, second)))
      : [];
    keys.push(...new Set([...sounds.flatMap((sound) => wordKeys(sound, isSyllabic)), ...pairs]));
    before = sounds;
  }
  return keys;
}
