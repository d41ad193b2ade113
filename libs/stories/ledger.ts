import { type CompleteArticle, fingerprint } from '../events/index.ts';
import { type State, sortable, type Table } from '../state/index.ts';

/** How long an id is kept after it arrived. */
const MEMORY = 30 * 86_400_000;
/** How many versions of one article are recognised. */
const VERSIONS = 32;

export interface Sighting {
  storyId: string;
  /** Its place among all articles, in order of arrival. */
  number: number;
  versions: string[];
}

export function versionOf({ title, text }: CompleteArticle): string {
  return fingerprint(title, text).slice(0, 12);
}

/**
 * Remembers ids for longer than their stories last: which articles were seen, and where merged stories went.
 * It forgets by times of arrival, not by dates, so that an archive of years can be replayed twice.
 */
export class Ledger {
  readonly #sightings: Table<Sighting>;
  readonly #redirects: Table<string>;
  readonly #expiries: Table<{ articleId: string } | { storyId: string }>;

  constructor(state: State) {
    this.#sightings = state.table('cluster-sightings');
    this.#redirects = state.table('cluster-redirects');
    this.#expiries = state.table('cluster-expiries');
  }

  find(articleId: string): Sighting | undefined {
    return this.#sightings.get(articleId);
  }

  enter(articleId: string, sighting: Sighting, arrived: number): void {
    this.#sightings.set(articleId, sighting);
    this.#expiries.set(`${sortable(arrived)}/${sighting.number}`, { articleId });
  }

  amend(articleId: string, sighting: Sighting): void {
    this.#sightings.set(articleId, { ...sighting, versions: sighting.versions.slice(-VERSIONS) });
  }

  move(articleId: string, storyId: string): void {
    const sighting = this.find(articleId);
    if (sighting) this.amend(articleId, { ...sighting, storyId });
  }

  redirect(storyId: string, survivor: string, now: number): void {
    this.#redirects.set(storyId, survivor);
    this.#expiries.set(`${sortable(now)}/${storyId}`, { storyId });
  }

  /** The story that this one is now part of, or else itself. */
  resolve(storyId: string): string {
    let id = storyId;
    for (let next = this.#redirects.get(id); next; next = this.#redirects.get(id)) id = next;
    return id;
  }

  /** Forgets at most `limit` of the ids that are due. Those of open stories get another term. */
  forget(now: number, limit: number, isOpen: (storyId: string) => boolean): void {
    for (const [key, entry] of [...this.#expiries.entries({ before: sortable(now - MEMORY), limit })]) {
      this.#expiries.delete(key);
      const storyId = 'storyId' in entry ? this.resolve(entry.storyId) : this.find(entry.articleId)?.storyId;
      if (storyId && isOpen(storyId)) this.#expiries.set(sortable(now) + key.slice(key.indexOf('/')), entry);
      else if ('storyId' in entry) this.#redirects.delete(entry.storyId);
      else this.#sightings.delete(entry.articleId);
    }
  }
}
