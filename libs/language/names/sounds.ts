const classes = (groups: string) =>
  new Map(
    groups.split(' ').flatMap((group) => Array.from(group, (letter) => [letter, group.charAt(0)] as const)),
  );

/** What every script keeps apart: Arabic has no p, Korean no f, and Japanese and Chinese one sound for l and r. */
const COARSE = classes('pbfv td kg szcj lr m n');
/** What alphabets keep apart, with vowels or without. */
const FINE = classes('pbfv t d kg sc zj l r m n h');
/** The coarse classes with three of vowels, which tell short names apart. */
const VOICED = new Map([...COARSE, ...classes('a iey uo')]);

function spell(sound: string, alphabet: Map<string, string>): string {
  let key = '';
  let last = '';
  for (const letter of sound.replace(/n(?=[pb])/g, 'm')) {
    const each = alphabet.get(letter) ?? '';
    // Scripts without vowels cannot tell a double letter from two, so neither does the key.
    if (each !== last) key += each;
    last = each || last;
  }
  return key;
}

/** The consonants of a pronunciation, in the classes that survive any change of script. */
export function coarseKey(sound: string): string {
  return spell(sound, COARSE);
}

/** A key that is shorter than this fits too many words. */
const SHORTEST = { coarse: 3, fine: 3, voiced: 4, pair: 4 };

/** The keys of a word. The more of them another word has, the more alike the two sound. */
export function wordKeys(sound: string, isSyllabic: boolean): string[] {
  const [coarse, fine, voiced] = [coarseKey(sound), spell(sound, FINE), spell(sound, VOICED)];
  const keys: string[] = [];
  if (coarse.length >= SHORTEST.coarse) keys.push(coarse);
  if (!isSyllabic && fine.length >= SHORTEST.fine) keys.push(`=${/^[aeiou]/.test(sound) ? 'a' : ''}${fine}`);
  if (voiced.length >= SHORTEST.voiced) keys.push(`~${voiced}`);
  return keys;
}

/** The keys of two words in a row. One is that of the two as a single word, which is how Chinese writes them. */
export function pairKeys(first: string, second: string): string[] {
  const coarse = coarseKey(first + second);
  const whole = coarse.length >= SHORTEST.coarse ? [`~${spell(first + second, VOICED)}`] : [];
  return coarse.length >= SHORTEST.pair ? [...whole, `+${coarse}`] : whole;
}

/** Finer than the coarse classes, and still the same in alphabets, Japanese and Korean. */
const LASTING = classes('pbfv t d kg sc zj lr m n');
const LASTING_VOICED = new Map([...LASTING, ...classes('a iey uow h')]);
/** With fewer consonants, too many people would have one key. */
const TELLING_CONSONANTS = 6;

/** A key for the pronunciations of a whole name's words, which few other names have. */
export function nameKey(sounds: readonly string[]): string {
  const consonants = sounds.map((sound) => spell(sound, LASTING));
  const isTelling = sounds.length > 1 && consonants.join('').length >= TELLING_CONSONANTS;
  return (isTelling ? consonants : sounds.map((sound) => spell(sound, LASTING_VOICED))).join('-');
}
