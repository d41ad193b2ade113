import { partKey, type Story } from '../events/index.ts';
import type { State } from '../state/index.ts';
import type { Passage } from '../translate/index.ts';
import { Ledger, type Member } from './ledger.ts';
import { type Arrival, memberOf, sentencesIn } from './member.ts';
import { putMember, removeMember } from './membership.ts';
import { publish, type Revision } from './publish.ts';
import { chooseQuotes, type QuoteOptions } from './quotes.ts';
import { Glossary, keepTranslation } from './translations.ts';
import { keepTitleVector, keepVector, nextToEncode } from './vectors.ts';

const SAMPLE_SIZE = 12;
/** Names enough to see that a language was not fully heard. */
const MOST_FEEDS_DOWN = 10;

export interface ReviserOptions extends QuoteOptions {
  /** Whether the method ranks by sentence vectors, so that even a story in one language needs them. */
  methodNeedsVectors?: boolean;
  /** The most articles of one language that a summary is made from. */
  sampleSize?: number;
  /** Whether there is a translator. */
  translating: boolean;
}

/**
 * Turns what happens to one story into its revisions. It keeps all that it knows in the state, and waits for
 * nothing: it says which texts it wants encoded or translated, and makes do until it is given those.
 */
export class Reviser {
  readonly #ledger: Ledger;
  readonly #state: State;
  readonly #options: ReviserOptions;
  readonly #sampleSize: number;

  constructor(state: State, storyId: string, options: ReviserOptions) {
    this.#ledger = new Ledger(state, storyId);
    this.#state = state;
    this.#options = options;
    this.#sampleSize = options.sampleSize ?? SAMPLE_SIZE;
  }

  get id(): string {
    return this.#ledger.id;
  }

  get isPublished(): boolean {
    return this.#ledger.head.revision > 0;
  }

  /** As the next revision will have it, once nothing is left to encode. */
  get status(): Story['status'] {
    return this.#ledger.head.status;
  }

  /** A new article, or an article's new text, vectors or publisher. */
  put(arrival: Arrival): void {
    if (arrival.vectors) keepTitleVector(this.#ledger, arrival.article, arrival.vectors);
    putMember(this.#ledger, memberOf(arrival), this.#sampleSize);
  }

  remove(articleId: string): void {
    removeMember(this.#ledger, articleId, this.#sampleSize);
  }

  absorb(storyIds: readonly string[]): void {
    const { head } = this.#ledger;
    head.mergedFrom = [...new Set([...head.mergedFrom, ...storyIds])];
  }

  /** Ends the story as part of another, which inherits its vectors if it is in the same state. */
  mergeInto(storyId: string): void {
    Object.assign(this.#ledger.head, { status: 'merged', mergedInto: storyId });
    const survivor = new Ledger(this.#state, storyId);
    if (survivor.head.encoder === undefined || survivor.head.encoder !== this.#ledger.head.encoder) return;
    for (const [key, vector] of this.#ledger.vectors.entries()) survivor.vectors.set(key, vector);
  }

  close(): void {
    this.#ledger.head.status = 'closed';
  }

  /** Adds to each of the story's languages the feeds that are down now. */
  noteFeedsDown(feedsDown: (lang: string) => readonly string[]): void {
    for (const [lang, coverage] of Object.entries(this.#ledger.head.coverage)) {
      const names = new Set([...(coverage.feedsDown ?? []), ...feedsDown(lang)]);
      if (names.size > 0) coverage.feedsDown = [...names].slice(0, MOST_FEEDS_DOWN);
    }
  }

  /** The next few texts whose vectors it needs. A story in one language mostly needs none. */
  textsToEncode(): string[] {
    const isWanted = this.#ledger.languages.length > 1 || this.#options.methodNeedsVectors;
    if (!isWanted || this.status === 'merged') return [];
    return nextToEncode(this.#ledger, (member: Member) => sentencesIn(member).map(({ text }) => text));
  }

  supplyVectors(texts: readonly string[], vectors: readonly Float32Array[]): void {
    texts.forEach((text, index) => {
      keepVector(this.#ledger, text, vectors[index] as Float32Array);
    });
  }

  /** What the last revision shows to a reader in another language, and has no translation of. */
  passagesToTranslate(): Passage[] {
    return this.#ledger.head.untranslated ?? [];
  }

  /** For the first so many of the passages; null for one that cannot be translated. */
  supplyTranslations(passages: readonly Passage[], translations: readonly (string | null)[]): void {
    translations.forEach((translation, index) => {
      keepTranslation(this.#ledger, passages[index] as Passage, translation);
    });
  }

  /**
   * What is to be published now: mostly one revision, none if nothing has changed, and several if one event
   * cannot name all the articles that came. With `final`, the last of them ends the story, if it has ended.
   */
  async revise({ final }: { final: boolean }): Promise<Revision[]> {
    const ledger = this.#ledger;
    // A story that has lost its last article keeps its last words.
    const quotes =
      ledger.languages.length > 0 ? await chooseQuotes(ledger, this.#options) : ledger.head.shown;
    if (!quotes) return [];
    const glossary = this.#options.translating ? new Glossary(ledger) : undefined;
    const { title, summary } = glossary?.translateQuotes(quotes) ?? quotes;
    ledger.head.untranslated = glossary?.missing;
    const content = { title, summary, claims: [], comparison: { shared: [], only: {} }, figures: [] };
    return publish(ledger, content, final ? this.status : 'open');
  }

  /** Nothing done to a reviser counts until this is called. */
  save(): void {
    this.#ledger.save();
  }

  /** Forgets the story, and gives the keys of the parts that it leaves behind, the head last. */
  drop(): string[] {
    const { id, listing } = this.#ledger;
    const keys = Array.from(listing.entries(), ([, article]) => partKey(id, 'article', article.id));
    this.#ledger.drop();
    return [...keys, partKey(id, 'head')];
  }
}
