import type { Reencode } from '../../events/index.ts';
import { type State, sortable, type Table } from '../../stream/state/index.ts';
import type { Member } from './members.ts';
import type { Membership } from './membership.ts';

/** More than goes into a lead. */
const ENCODED_CHARACTERS = 2000;
const COMPLETE = 'stored';

/** The articles of open stories that lack vectors of the parameters' encoder, in order of arrival. */
export class Backlog {
  readonly #membership: Membership;
  readonly #encoder: string | undefined;
  readonly #waiting: Table<string>;
  /** Holds the encoder's name while all open articles have its vectors, so that a usual start need not read them. */
  readonly #encoders: Table<string>;
  #search: { after: string | undefined; found: boolean } | undefined;

  constructor(state: State, membership: Membership, encoder: string | undefined) {
    this.#membership = membership;
    this.#encoder = encoder;
    this.#waiting = state.table('cluster-backlog');
    this.#encoders = state.table('cluster-encoders');
    if (this.#encoders.get(COMPLETE) !== encoder) this.#search = { after: undefined, found: false };
  }

  /** Reads some of the open articles, lists those that lack vectors, and tells whether more are to be read. */
  search(): boolean {
    const search = this.#search;
    if (!search || this.#encoder === undefined) return false;
    search.after = this.#membership.members.visit(search.after, (member) => {
      this.notice(member);
      search.found ||= this.lacks(member);
    });
    if (search.after !== undefined) return true;
    if (!search.found) this.#encoders.set(COMPLETE, this.#encoder);
    this.#search = undefined;
    return false;
  }

  /** To be told of each article that is stored. */
  notice(member: Pick<Member, 'article' | 'number' | 'vectors'>): void {
    if (this.#encoder === undefined || !this.lacks(member)) return;
    this.#waiting.set(sortable(member.number), member.article.id);
    this.#encoders.delete(COMPLETE);
  }

  lacks({ vectors }: Pick<Member, 'vectors'>): boolean {
    return vectors?.encoder !== this.#encoder;
  }

  get isEmpty(): boolean {
    return this.#page(1).length === 0;
  }

  /** Takes the next articles off the list. One whose answer is lost is listed again at the next start. */
  take(count: number): Reencode[] {
    const taken: Reencode[] = [];
    for (let page = this.#page(count); page.length > 0; page = this.#page(count - taken.length)) {
      for (const [key, articleId] of page) {
        this.#waiting.delete(key);
        const member = this.#membership.find(articleId)?.member;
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
}
