import { type CompleteArticle, fingerprint, type StoryArticle } from '../../events/index.ts';
import { isAnotherArticle, type Likeness, likenessOf } from '../../language/text/index.ts';
import { type State, sortable, type Table } from '../../stream/state/index.ts';

/** How many versions of one article are recognised. */
const VERSIONS = 32;

export interface Sighting {
  storyId: string;
  /** Its place among all articles, in order of arrival. */
  number: number;
  versions: string[];
  /** Of its latest version. Absent where its story had expired under version 1 of the state. */
  likeness?: Likeness | undefined;
  /** The ids of the latest other articles that came under its id. */
  successors?: string[] | undefined;
  /** The other names under which it is known. */
  aliases?: string[] | undefined;
}

export function versionOf({ title, text }: CompleteArticle): string {
  return fingerprint(title, text).slice(0, 12);
}

/**
 * Remembers ids for longer than their stories last: which articles were seen, and where merged stories went.
 * It forgets by times of arrival, not by dates, and what was imported only when it is told to.
 */
export class KnownIds {
  readonly #sightings: Table<Sighting>;
  readonly #aliases: Table<string>;
  readonly #redirects: Table<string>;
  readonly #expiries: Table<{ articleId: string } | { storyId: string }>;

  constructor(state: State) {
    this.#sightings = state.table('cluster-sightings');
    this.#aliases = state.table('cluster-aliases');
    this.#redirects = state.table('cluster-redirects');
    this.#expiries = state.table('cluster-expiries');
  }

  find(articleId: string): Sighting | undefined {
    return this.#sightings.get(articleId);
  }

  /** The id of the article that has this alias, or else the alias. */
  named(alias: string): string {
    return this.#aliases.get(alias) ?? alias;
  }

  enter(articleId: string, sighting: Sighting, arrived: number | undefined): void {
    const aliases = sighting.aliases?.filter((alias) => alias !== articleId && !this.#aliases.has(alias));
    for (const alias of aliases ?? []) this.#aliases.set(alias, articleId);
    this.#sightings.set(articleId, { ...sighting, aliases: aliases?.length ? aliases : undefined });
    if (arrived !== undefined) this.#expiries.set(`${sortable(arrived)}/${sighting.number}`, { articleId });
  }

  amend(articleId: string, sighting: Sighting): void {
    this.#sightings.set(articleId, { ...sighting, versions: sighting.versions.slice(-VERSIONS) });
  }

  move(articleId: string, storyId: string): void {
    const sighting = this.find(articleId);
    if (sighting) this.amend(articleId, { ...sighting, storyId });
  }

  /** Forgets the article, if it is that story's. */
  erase(articleId: string, storyId: string): void {
    if (this.find(articleId)?.storyId === storyId) this.#delete(articleId);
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

  /** Whether a story is the other, or became part of it on its way to where it is now. */
  leadsThrough(storyId: string, other: string): boolean {
    let id: string | undefined = storyId;
    while (id !== undefined && id !== other) id = this.#redirects.get(id);
    return id === other;
  }

  /** Forgets at most `limit` of the ids that arrived longer ago than `memory`. Those of open stories get another term. */
  expire(now: number, memory: number, limit: number, isOpen: (storyId: string) => boolean): void {
    for (const [key, entry] of [...this.#expiries.entries({ before: sortable(now - memory), limit })]) {
      this.#expiries.delete(key);
      const sighting = 'articleId' in entry ? this.find(entry.articleId) : undefined;
      const storyId = 'storyId' in entry ? this.resolve(entry.storyId) : sighting?.storyId;
      if (storyId && isOpen(storyId)) this.#expiries.set(sortable(now) + key.slice(key.indexOf('/')), entry);
      else if ('storyId' in entry) this.#redirects.delete(entry.storyId);
      // One that was forgotten and came again has a term of its own.
      else if (key.endsWith(`/${sighting?.number}`)) this.#delete(entry.articleId);
    }
  }

  #delete(articleId: string): void {
    for (const alias of this.find(articleId)?.aliases ?? []) this.#aliases.delete(alias);
    this.#sightings.delete(articleId);
  }
}

/** Of the articles that came under one id, so many of the latest are known in an edit that changes their date. */
const SUCCESSORS = 16;

type Described = StoryArticle & Partial<Pick<CompleteArticle, 'text' | 'seen'>>;

export function originOf(article: Described): Pick<Likeness, 'source' | 'date'> {
  const { published, seen, source = URL.parse(article.url ?? '')?.hostname } = article;
  return { source, date: published === seen ? undefined : Date.parse(published) };
}

export function likenessOfArticle(article: Described): Likeness {
  const { source, date } = originOf(article);
  return likenessOf({ ...article, source }, date);
}

/**
 * The id under which an article is kept. Two archives may both number their rows, and a feed may reuse a link: other
 * news under a known id gets one derived from it. In doubt, it is an edit.
 */
export function identify(article: CompleteArticle, aliases: readonly string[], knownIds: KnownIds): string {
  const first = knownIds.find(article.id);
  if (first?.versions.includes(versionOf(article))) return article.id;
  // It keeps a derived id also when the first has expired or been forgotten.
  const { source = '', date = '' } = originOf(article);
  const derived = fingerprint(article.id, source, String(date));
  if (knownIds.find(derived)) return derived;

  const isIt = (id: string) => {
    const known = knownIds.find(id);
    return known && !(known.likeness && isAnotherArticle(known.likeness, likenessOfArticle(article)));
  };
  if (!first) return aliases.map((alias) => knownIds.named(alias)).find(isIt) ?? article.id;

  const { successors = [] } = first;
  const edited = [...successors.toReversed(), article.id].find(isIt);
  if (edited !== undefined) return edited;
  knownIds.amend(article.id, { ...first, successors: [...successors, derived].slice(-SUCCESSORS) });
  return derived;
}
