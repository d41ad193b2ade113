import { fingerprint } from '../../../libs/events/index.ts';
import type { Passage } from '../../../libs/models/translators/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { Parts } from './parts.ts';

const nameOf = ({ text, from, to }: Passage) => fingerprint(text, from, to);

/** The translations that were made for readers. They lie among their story's parts, so words find them, and they go with it. */
export class Translations {
  readonly #file: SqliteFile;
  readonly #parts: Parts;

  constructor(file: SqliteFile, parts: Parts) {
    this.#file = file;
    this.#parts = parts;
  }

  get(story: string, passage: Passage): string | undefined {
    return this.#parts.translation(story, nameOf(passage));
  }

  /** Tells whether the story is still there to keep it. */
  keep(story: string, passage: Passage, translation: string): boolean {
    if (!this.#parts.head(story)) return false;
    this.#file.transaction(() => this.#parts.setTranslation(story, nameOf(passage), translation, passage.to));
    return true;
  }
}
