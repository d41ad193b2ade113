import type { NameCorrection } from '../../events/index.ts';
import { plainSpelling } from '../../language/names/index.ts';
import { idBySound } from './sound.ts';
import { shippedNames } from './table.ts';

/** The people and organisations that are known: those of the package's table, as a user has corrected them. */
export class Names {
  readonly #ids = new Map<string, string>();

  constructor(corrections: readonly NameCorrection[] = []) {
    for (const { id, name, spellings } of [...shippedNames(), ...corrections])
      for (const spelling of [name, ...spellings]) this.#ids.set(plainSpelling(spelling), id);
  }

  /** The ids that a name, typed in any script, may mean. */
  idsOf(typed: string): string[] {
    return [this.#ids.get(plainSpelling(typed)) ?? idBySound(typed, 'en')];
  }
}
