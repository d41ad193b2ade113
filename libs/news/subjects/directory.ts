import type { NameCorrection } from '../../events/index.ts';
import { plainSpelling, Roll } from '../../language/names/index.ts';
import { idBySound, wordsOfName } from './sound.ts';
import type { Known } from './table.ts';

/** Typed small, these family names are words, as most short ones are in some language. */
const ALSO_WORDS =
  /^(\p{Ll}{1,4}|combs|costa|cruise|curry|flick|gates|j[uú]nior|morales|swift|wales|woods)$/u;
/** What a name is followed by where it was copied out of a sentence. */
const POSSESSIVE = /['’]s$/;
const DECLINED_IN: [script: RegExp, languages: string[]][] = [
  [/^\p{sc=Cyrillic}/u, ['ru', 'uk']],
  [/^\p{sc=Hangul}/u, ['ko']],
];

/** The known names, with a user's corrections applied, and the ways to look them up. */
export class Directory {
  /** A user's first, so that their spellings prevail. */
  readonly known = new Map<string, Known>();
  readonly roll: Roll;
  readonly #absorbed: [by: string, id: string][] = [];
  readonly #shipped: Map<string, Known>;
  #spellings: Map<string, string[]> | undefined;
  #surnames: Map<string, string[]> | undefined;
  #sounds: Map<string, string[]> | undefined;

  constructor(table: readonly Known[], corrections: readonly NameCorrection[]) {
    const shipped = new Map(table.map((known) => [known.id, known]));
    this.#shipped = shipped;
    const claimed = new Map<string, string>();
    for (const { id, name, spellings, not } of corrections) {
      const before = shipped.get(id);
      const barred = new Set(not.map(plainSpelling));
      const all = [...new Set([name, ...spellings, ...(before?.spellings ?? [])])];
      const kept = all.filter((spelling) => !barred.has(plainSpelling(spelling)));
      this.known.set(id, { isPerson: wordsOfName(name).length > 1, ...before, id, name, spellings: kept });
      for (const spelling of spellings) claimed.set(plainSpelling(spelling), id);
    }
    for (const known of table) {
      if (this.known.has(known.id)) continue;
      // To give one entity another's full name as a spelling says that the two are one.
      const heir =
        claimed.size > 0 ? this.known.get(claimed.get(plainSpelling(known.name)) ?? '') : undefined;
      if (heir) {
        heir.spellings.push(...known.spellings);
        this.#absorbed.push([heir.id, known.id]);
      } else this.known.set(known.id, known);
    }
    this.roll = new Roll([
      ...[...this.known.values()].flatMap(({ id, spellings }) =>
        spellings.map((each) => [id, each] as const),
      ),
      ...corrections.flatMap(({ not }) => not.map((spelling) => ['', spelling] as const)),
    ]);
  }

  absorbedBy(id: string): string[] {
    return this.#absorbed.filter(([by]) => by === id).map(([, absorbed]) => absorbed);
  }

  /** By a spelling, else by a family name, else by the sound of the whole. */
  idsOf(typed: string): string[] {
    const spelled = this.bySpelling(typed) ?? this.#byInflected(typed);
    if (spelled) return [spelled];
    this.#surnames ??= this.#indexBy(({ isPerson, spellings }) =>
      isPerson ? spellings.map((spelling) => plainSpelling(wordsOfName(spelling).at(-1) ?? '')) : [],
    );
    // A user's name may be a company's, which ends in a word such as "Lines".
    const isMeant = (id: string) =>
      !/^\p{Ll}/u.test(typed) || (this.#shipped.has(id) && !ALSO_WORDS.test(typed));
    const bearers = this.#surnames.get(plainSpelling(typed))?.filter(isMeant) ?? [];
    return bearers.length > 0 ? bearers : [this.bySound(idBySound(typed)) ?? []].flat();
  }

  bySpelling(typed: string): string | undefined {
    this.#spellings ??= this.#indexBy(({ spellings }) => spellings.map(plainSpelling));
    return this.#spellings.get(plainSpelling(typed))?.[0];
  }

  bySound(id: string): string | undefined {
    this.#sounds ??= this.#indexBy(({ id: own, name, isPerson }) => [
      ...(isPerson && wordsOfName(name).length > 1 ? [idBySound(name)] : []),
      ...(own.startsWith('~') ? [own] : []),
    ]);
    const ids = this.#sounds.get(id);
    return ids?.length === 1 ? ids[0] : undefined;
  }

  #byInflected(typed: string): string | undefined {
    if (POSSESSIVE.test(typed) && /^\p{Lu}/u.test(typed))
      return this.bySpelling(typed.replace(POSSESSIVE, ''));
    const [, languages = []] = DECLINED_IN.find(([script]) => script.test(typed)) ?? [];
    return languages
      .flatMap((lang) => this.roll.find(typed, lang))
      .find(({ id, start, end }) => id && start === 0 && end === typed.length)?.id;
  }

  #indexBy(keysOf: (known: Known) => string[]): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const known of this.known.values())
      for (const key of new Set(keysOf(known)))
        if (key) index.set(key, [...(index.get(key) ?? []), known.id]);
    return index;
  }
}
