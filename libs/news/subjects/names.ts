import { fingerprint, type NameCorrection } from '../../events/index.ts';
import { type Listed, plainSpelling, Roll } from '../../language/names/index.ts';
import { Directory } from './directory.ts';
import { idBySound, keysOf, wordsOfName } from './sound.ts';
import { type Known, shippedNames, slugOf } from './table.ts';

/** A family name alone stands for its bearer if it has so many consonants. */
const TELLING_SURNAME = 3;
/** Typed text is no name beyond this length. */
const LONGEST_NAME = 200;

const SOUND_ID = /^~[a-z\d-]+$/;

let shipped: Directory | undefined;

/** The people and organisations that are known: those of the package's table, as a user has corrected them. */
export class Names {
  /** Another for other corrections. */
  readonly stamp: string;
  readonly #corrections: readonly NameCorrection[];
  readonly #table: readonly Known[] | undefined;
  readonly #corrected: Roll;
  #made: Directory | undefined;

  /** A `table` takes the place of the package's. */
  constructor(corrections: readonly NameCorrection[] = [], table?: readonly Known[]) {
    this.#corrections = corrections
      .map(({ id, name, spellings, not }) => ({ id, name, spellings, not }))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    this.#table = table;
    this.stamp = corrections.length > 0 ? fingerprint(JSON.stringify(this.#corrections)).slice(0, 12) : '';
    this.#corrected = new Roll(
      this.#corrections.flatMap((correction) => {
        const { name, spellings, not } = correction;
        const digest = fingerprint(JSON.stringify(correction)).slice(0, 8);
        return [name, ...spellings, ...not].map((spelling) => [digest, spelling] as const);
      }),
    );
  }

  /** The ids that a name, typed in any script, may mean. The likeliest is first. */
  idsOf(typed: string): string[] {
    const name = typed.trim();
    if (this.get(name) || SOUND_ID.test(name)) return this.#withFormerIds(name);
    if (name.length > LONGEST_NAME || !/[\p{L}\p{N}]/u.test(name)) return [];
    const known = this.#directory.idsOf(name);
    if (known.length > 0) return [...new Set(known.flatMap((id) => this.#withFormerIds(id)))];
    const words = wordsOfName(name);
    const surname = words.length > 1 ? (words.at(-1) as string) : '';
    const isTelling = (keysOf([surname])[0]?.length ?? 0) >= TELLING_SURNAME;
    const ids = [name, ...(isTelling ? [surname] : [])].map((each) => idBySound(each));
    // An acronym is often typed small.
    return [...new Set([...ids, ...(words.length === 1 ? [idBySound(name.toUpperCase())] : [])])];
  }

  /** The id that a correction of this name bears: a known one's, or else the one that stories give it by its sound. */
  idToCorrect(typed: string): string {
    if (this.get(typed) || SOUND_ID.test(typed)) return typed;
    const bySound = idBySound(typed);
    // It may sound like another's, and still be someone else.
    return this.#directory.bySpelling(typed) ?? (this.bySound(bySound) ? slugOf(typed) : bySound);
  }

  get(id: string): Known | undefined {
    return this.#directory.known.get(id);
  }

  /** The known names in a text. One that a user has barred has the id ''. */
  find(text: string, lang: string): Listed[] {
    return this.#directory.roll.find(text, lang);
  }

  /** The known name that has this id by its sound, if it is the only one. */
  bySound(id: string): string | undefined {
    return this.#directory.bySound(id);
  }

  /** Whether a user has said that a spelling is not this entity's. */
  isBarred(id: string, spelling: string): boolean {
    const not = this.#corrections.find((correction) => correction.id === id)?.not;
    return not?.some((barred) => plainSpelling(barred) === plainSpelling(spelling)) ?? false;
  }

  /** Equal for two sets of corrections that find the same names in this text. */
  correctionsIn(text: string, lang: string): string {
    return [...new Set(this.#corrected.find(text, lang).map(({ id }) => id))].join();
  }

  /** Stories that closed before a name was known, or before two were made one, have other ids for it. */
  #withFormerIds(id: string): string[] {
    const known = this.get(id);
    if (!known) return [id];
    const added = this.#corrections.find((correction) => correction.id === id)?.spellings ?? [];
    const spellings = wordsOfName(known.name).length > 1 ? [known.name, ...added] : added;
    return [...new Set([id, ...this.#directory.absorbedBy(id), ...spellings.map((each) => idBySound(each))])];
  }

  get #directory(): Directory {
    if (this.#corrections.length === 0 && !this.#table) {
      shipped ??= new Directory(shippedNames(), []);
      return shipped;
    }
    this.#made ??= new Directory(this.#table ?? shippedNames(), this.#corrections);
    return this.#made;
  }
}
