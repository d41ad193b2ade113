import type { Form, Test } from '../../../../libs/news/queries/index.ts';
import type { SqliteFile } from '../../../../libs/stream/sqlite/index.ts';
import type { Catalog, Mask } from './catalog.ts';

/** In FTS5's syntax. A term holds no quotation mark, so nothing that was typed is read as an operator. */
const matchOf = (forms: readonly Form[]) =>
  forms.map(({ terms, isStart }) => `"${terms}"${isStart ? '*' : ''}`).join(' OR ');

/** Answers a query's tests for all stories at once: words from the file's index, and labels from the catalog. */
export class Finder {
  readonly #catalog: Catalog;
  readonly #owners;

  constructor(file: SqliteFile, catalog: Catalog) {
    this.#catalog = catalog;
    this.#owners = file.prepare<[string]>(
      'SELECT json_group_array(story) FROM terms JOIN owners ON part = terms.rowid WHERE terms MATCH ?',
    );
  }

  /** Takes out of the mask the stories that fail the test, and returns it. */
  narrow(mask: Mask, test: Test): Mask {
    if (!mask.includes(1)) return mask;
    if (test.kind === 'all') {
      for (const each of test.of) this.narrow(mask, each);
      return mask;
    }
    const isKept = test.kind === 'not' ? 0 : 1;
    const passing = this.#catalog.none();
    this.#mark(passing, test.kind === 'not' ? test.of : test, mask);
    for (let slot = 0; slot < mask.length; slot++)
      mask[slot] = (mask[slot] as number) & ~((passing[slot] as number) ^ isKept);
    return mask;
  }

  /** Marks the stories that pass. It may get those outside `among` wrong. */
  #mark(passing: Mask, test: Test, among: Mask): void {
    const catalog = this.#catalog;
    if (test.kind === 'any') for (const each of test.of) this.#mark(passing, each, among);
    else if (test.kind === 'labels') {
      for (const label of test.labels) for (const slot of catalog.slotsWith(label)) passing[slot] = 1;
    } else if (test.kind === 'text') {
      const found = test.forms.length > 0 ? this.#owners.get(matchOf(test.forms))?.[0] : undefined;
      for (const id of JSON.parse(found ?? '[]')) {
        const slot = catalog.slots.get(id);
        if (slot !== undefined) passing[slot] = 1;
      }
    } else if (test.kind === 'only-outlets') {
      const counts = new Uint32Array(passing.length);
      for (const label of new Set(test.labels)) {
        for (const slot of catalog.slotsWith(label)) {
          counts[slot] = (counts[slot] as number) + 1;
          if (counts[slot] === catalog.figures.outlets[slot]) passing[slot] = 1;
        }
      }
    } else {
      const own = this.narrow(among.slice(), test);
      for (let slot = 0; slot < own.length; slot++) if (own[slot]) passing[slot] = 1;
    }
  }
}
