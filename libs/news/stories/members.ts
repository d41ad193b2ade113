import type { CompleteArticle, JoinReason, Vectors } from '../../events/index.ts';
import { type State, sortable, type Table, visitPage } from '../../stream/state/index.ts';
import type { Sketchable } from './sketcher.ts';

/** An article of an open story, whole, so that it can be sent on again. */
export interface Member extends Sketchable {
  /** Its place among all articles, in order of arrival. */
  number: number;
  publisher: string;
  reason: JoinReason;
  /** Stories that an analyst took it out of. */
  barred?: readonly string[] | undefined;
}

/** The articles of open stories. They stay in the store: memory holds only sketches. */
export class Members {
  readonly #table: Table<Member>;

  constructor(state: State) {
    this.#table = state.table('cluster-members');
  }

  get(storyId: string, number: number): Member | undefined {
    return this.#table.get(keyOf(storyId, number));
  }

  set(storyId: string, member: Member): void {
    this.#table.set(keyOf(storyId, member.number), member);
  }

  delete(storyId: string, { number }: Member): void {
    this.#table.delete(keyOf(storyId, number));
  }

  /** Those of one story, in order of arrival. */
  *of(storyId: string): Generator<Member> {
    for (const [, member] of this.#table.entries({ prefix: `${storyId}/` })) yield member;
  }

  /** A page of those of all stories. Gives the cursor for the next, or undefined after the last. */
  visit(cursor: string | undefined, visit: (member: Member, storyId: string) => void): string | undefined {
    return visitPage(this.#table, cursor, (key, member) => visit(member, key.slice(0, key.indexOf('/'))));
  }
}

function keyOf(storyId: string, number: number): string {
  return `${storyId}/${sortable(number)}`;
}

/**
 * A member with new content, or undefined if that adds nothing. Its dates stay. A page's text stays too
 * unless another page or a producer replaces it: from a feed, it takes only the title.
 */
export function edited(member: Member, edit: CompleteArticle, vectors?: Vectors): Member | undefined {
  const { published, seen, backfill, import: itsImport, ...old } = member.article;
  const keepsText = old.textFrom === 'page' && (edit.textFrom === 'teaser' || !edit.text);
  if (!keepsText)
    return { ...member, article: { ...edit, published, seen, backfill, import: itsImport }, vectors };
  if (!edit.title || edit.title === old.title) return undefined;
  // The vector is that of the new title with the teaser, which stands for the article as well as the page does.
  return { ...member, article: { ...member.article, title: edit.title }, vectors };
}
