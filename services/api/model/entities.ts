import type { Entity } from '../../../libs/events/index.ts';
import { fold } from '../../../libs/language/text/index.ts';
import { labelOf } from '../../../libs/news/queries/index.ts';
import type { Desk } from '../desk/index.ts';
import type { CountedEntity } from '../following.ts';
import { EVERY_STORY } from '../queries.ts';
import type { Catalog, Mask } from './catalog/index.ts';
import type { Selector } from './selection.ts';

/** Where words have no spaces between them, a name may be typed from any character on. */
const UNSPACED = /[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}]/u;

const spaced = (text: string) =>
  ` ${fold(text)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()}`;

/** The people and organisations that the stories are about. */
export class Entities {
  readonly #catalog: Catalog;
  readonly #selector: Selector;
  readonly #desk: Desk;
  readonly #spelled = new WeakMap<Entity, string>();

  constructor(catalog: Catalog, selector: Selector, desk: Desk) {
    this.#catalog = catalog;
    this.#selector = selector;
    this.#desk = desk;
  }

  get(id: string): CountedEntity | undefined {
    return this.#counted([id], this.#selector.byWords(EVERY_STORY))[0];
  }

  /** Those that the text names in any script, and then those with a word that begins so, the commonest first. */
  find(typed: string | undefined, most: number): CountedEntity[] {
    const mask = this.#selector.byWords(EVERY_STORY);
    if (!typed)
      return this.#counted(
        this.#catalog.tally('entity', mask, most).map(([id]) => id),
        mask,
      );
    const start = UNSPACED.test(typed) ? spaced(typed).trim() : spaced(typed);
    const begun: [id: string, count: number][] = [];
    for (const [label, entity] of start.trim() ? this.#catalog.entities : [])
      if (this.#spellingsOf(entity).includes(start))
        begun.push([entity.id, this.#catalog.count(label, mask)]);
    const commonest = begun.sort(([, a], [, b]) => b - a).slice(0, most);
    const ids = new Set([...this.#desk.names.idsOf(typed), ...commonest.map(([id]) => id)]);
    return this.#counted([...ids], mask).slice(0, most);
  }

  #counted(ids: readonly string[], mask: Mask): CountedEntity[] {
    return ids.flatMap((id) => {
      const label = labelOf('entity', id);
      const [entity, count] = [this.#catalog.entities.get(label), this.#catalog.count(label, mask)];
      return entity && count > 0 ? { ...entity, count } : [];
    });
  }

  #spellingsOf(entity: Entity): string {
    let text = this.#spelled.get(entity);
    if (text === undefined) {
      text = [entity.name, ...entity.spellings].map(spaced).join('\n');
      this.#spelled.set(entity, text);
    }
    return text;
  }
}
