import type { Reencode } from '../events/index.ts';
import { type State, sortable, type Table } from '../state/index.ts';
import type { Member } from './members.ts';
import type { Roster } from './roster.ts';

/** More than goes into a lead. */
const ENCODED_CHARACTERS = 2000;
/** Stands for "no one encoder", once an open article has other vectors than the rest, or none. */
const MIXED = '';

/** The articles of open stories that lack vectors of the current encoder, in order of arrival. */
export class Backlog {
  readonly #roster: Roster;
  readonly #waiting: Table<string>;
  /** Under `current`, the encoder that embed took up last; under `stored`, that of all open articles. */
  readonly #encoders: Table<string>;
  #stored: string | undefined;

  constructor(state: State, roster: Roster) {
    this.#roster = roster;
    this.#waiting = state.table('cluster-backlog');
    this.#encoders = state.table('cluster-encoders');
    this.#stored = this.#encoders.get('stored');
  }

  /** To be told of each article that is stored, so that a usual start need not read them all. */
  notice(encoder = MIXED): void {
    const stored = (this.#stored ?? encoder) === encoder ? encoder : MIXED;
    if (stored !== this.#stored) this.#setStored(stored);
  }

  takeUp(encoder: string): void {
    this.#encoders.set('current', encoder);
    if (this.#stored === undefined || this.#stored === encoder) return;
    let complete = true;
    for (const member of this.#roster.members.of()) {
      if (member.vectors?.encoder === encoder) continue;
      this.#waiting.set(sortable(member.number), member.article.id);
      complete = false;
    }
    this.#setStored(complete ? encoder : MIXED);
  }

  lacks({ vectors }: Member, encoder = this.#encoders.get('current')): boolean {
    return vectors?.encoder !== encoder;
  }

  get isEmpty(): boolean {
    return this.#page(1).length === 0;
  }

  /** Takes the next articles off the list. One whose answer is lost is listed again at the next take-up. */
  take(count: number): Reencode[] {
    const taken: Reencode[] = [];
    for (let page = this.#page(count); page.length > 0; page = this.#page(count - taken.length)) {
      for (const [key, articleId] of page) {
        this.#waiting.delete(key);
        const member = this.#roster.find(articleId)?.member;
        if (!member || !this.lacks(member)) continue;
        const { id, title, text, lang } = member.article;
        taken.push({ id, title, text: text.slice(0, ENCODED_CHARACTERS).toWellFormed(), lang });
      }
    }
    return taken;
  }

  #page(limit: number): [string, string][] {
    return [...this.#waiting.entries({ limit })];
  }

  #setStored(encoder: string): void {
    this.#stored = encoder;
    this.#encoders.set('stored', encoder);
  }
}
