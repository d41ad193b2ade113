import { articleCount, type CompleteArticle, partKey, type Story } from '../../events/index.ts';
import type { State } from '../../stream/state/index.ts';
import type { Comparer } from '../claims/index.ts';
import { judgesByMeaning, STRESSED_SENTENCES } from '../summaries/index.ts';
import { rankOf } from '../view/index.ts';
import { type Subjects, tellAbout } from './about.ts';
import { compare, forComparing, translateClaims } from './claims.ts';
import { type Member, type Passage, type Quotes, StoryDraft } from './draft.ts';
import { type Arrival, corrected, memberOf, sentencesIn } from './member.ts';
import { putMember, removeMember } from './membership.ts';
import { publish, type Revision } from './publish.ts';
import { chooseQuotes, type QuoteOptions } from './quotes.ts';
import { readSample } from './sample.ts';
import { judgeStrays } from './strays.ts';
import { copyTranslations, keepTranslation, Translations } from './translations.ts';
import {
  copyVectors,
  dropVectors,
  keepVector,
  lackingVectors,
  nextToEncode,
  queueForEncoding,
} from './vectors.ts';

const SAMPLE_SIZE = 16;
/** Names enough to see that a language was not fully read. */
const MOST_FEEDS_DOWN = 10;

export interface ReviserOptions extends QuoteOptions {
  comparer: Comparer;
  /** Without them, revisions have no `about`. */
  subjects?: Subjects;
  /** Whether even a story in one language needs vectors, as it does if the method ranks by them. */
  alwaysEncode?: boolean;
  /** The most articles of one language that a summary is made from. */
  sampleSize?: number;
  /** Whether there is a translator. */
  translating: boolean;
  /** Called now and then in a long revision. */
  progress?(): void;
}

/** What a story's vectors and claims are computed with. */
export interface Stamp {
  encoder: string;
  parameters: string;
}

/**
 * Turns what happens to one story into its revisions. It keeps all that it knows in the state, and waits for
 * nothing: it says which texts it wants encoded or translated, and makes do until it is given those.
 */
export class Reviser {
  readonly #draft: StoryDraft;
  readonly #options: ReviserOptions;
  readonly #sampleSize: number;

  constructor(state: State, storyId: string, options: ReviserOptions) {
    this.#draft = new StoryDraft(state, storyId);
    this.#options = options;
    this.#sampleSize = options.sampleSize ?? SAMPLE_SIZE;
  }

  get id(): string {
    return this.#draft.id;
  }

  get isPublished(): boolean {
    return this.#draft.head.revision > 0;
  }

  /** Whether it has just split off, so that more of its articles may be on their way. */
  get isForming(): boolean {
    return this.#draft.head.splitFrom !== undefined && !this.isPublished && this.status === 'open';
  }

  /** As the next revision will have it, once nothing is left to encode. */
  get status(): Story['status'] {
    return this.#draft.head.status;
  }

  /** Its place in the list of stories. */
  get rank(): number {
    const { head, languages } = this.#draft;
    return rankOf(head.publishers, languages.length, Date.parse(head.updatedAt ?? '') || 0);
  }

  /** Whether its closing has been published. */
  get hasEnded(): boolean {
    return this.#draft.head.ended === true;
  }

  /** Whether its claims are to be judged again. It is not to be revised before it has the vectors for that. */
  get isOutdated(): boolean {
    return this.#draft.head.outdated === true;
  }

  /** Has whatever bears another stamp computed again. Tells whether there is any. */
  restamp({ encoder, parameters }: Stamp): boolean {
    const draft = this.#draft;
    const { head } = draft;
    if (head.encoder === encoder && head.parameters === parameters) return false;
    if (head.encoder !== encoder) {
      dropVectors(draft);
      for (const [, { id }] of draft.listing.entries()) queueForEncoding(draft, id, { held: false });
    }
    Object.assign(head, { encoder, parameters, outdated: head.compared || undefined });
    return true;
  }

  /** Brings what it is about up to date, for the next revision. Tells whether that has changed. */
  retell(): boolean {
    const { subjects, readers } = this.#options;
    const { head } = this.#draft;
    const before = JSON.stringify(head.about);
    head.about = subjects && tellAbout(this.#draft, subjects, readers[0] ?? 'en');
    return JSON.stringify(head.about) !== before;
  }

  /** A new article, or an article's new text, vectors or publisher. One from a story in the same state brings what was computed for it. */
  put(arrival: Arrival): void {
    const member = memberOf(arrival);
    const { from } = arrival.reason;
    if (from && !this.#draft.members.has(member.part.id)) {
      const texts = [...this.#textsOf(member), ...member.sentences.map(([text]) => text)];
      const former = new StoryDraft(this.#draft.state, from);
      copyVectors(former, this.#draft, texts);
      copyTranslations(former, this.#draft, texts, member.part.lang, this.#options.readers);
    }
    this.#put(member);
  }

  /** An article's new content, after the story has closed. Tells whether it has that article. */
  correct(article: CompleteArticle): boolean {
    const member = this.#draft.members.get(article.id);
    if (member) this.#put(corrected(member, article));
    return member !== undefined;
  }

  remove(articleId: string): void {
    removeMember(this.#draft, articleId, this.#sampleSize);
  }

  absorb(storyIds: readonly string[]): void {
    const { head } = this.#draft;
    head.mergedFrom = [...new Set([...head.mergedFrom, ...storyIds])];
  }

  release(storyIds: readonly string[]): void {
    const { head } = this.#draft;
    head.mergedFrom = head.mergedFrom.filter((id) => !storyIds.includes(id));
  }

  splitFrom(storyId: string, cause?: Story['splitCause']): void {
    Object.assign(this.#draft.head, { splitFrom: storyId, splitCause: cause });
  }

  follow(storyIds: string[]): void {
    this.#draft.head.follows = storyIds;
  }

  /** Ends the story as part of another, which inherits its vectors if it is in the same state. */
  mergeInto(storyId: string): void {
    Object.assign(this.#draft.head, { status: 'merged', mergedInto: storyId });
    const survivor = new StoryDraft(this.#draft.state, storyId);
    if (survivor.head.encoder === undefined || survivor.head.encoder !== this.#draft.head.encoder) return;
    for (const [key, vector] of this.#draft.vectors.entries()) survivor.vectors.set(key, vector);
  }

  close(): void {
    this.#draft.head.status = 'closed';
  }

  /** Adds to each of the story's languages the feeds that are down now. */
  noteFeedsDown(feedsDown: (lang: string) => readonly string[]): void {
    for (const [lang, coverage] of Object.entries(this.#draft.head.coverage)) {
      const names = new Set([...(coverage.feedsDown ?? []), ...feedsDown(lang)]);
      if (names.size > 0) coverage.feedsDown = [...names].slice(0, MOST_FEEDS_DOWN);
    }
  }

  /** The next few texts whose vectors it needs. A story of one article mostly needs none. */
  textsToEncode(): string[] {
    if (this.status === 'merged') return [];
    if (!this.#needsVectors) return this.#firstLinesToEncode();
    return nextToEncode(this.#draft, (member) => this.#textsOf(member));
  }

  supplyVectors(texts: readonly string[], vectors: readonly Float32Array[]): void {
    texts.forEach((text, index) => {
      keepVector(this.#draft, text, vectors[index] as Float32Array);
    });
  }

  /** What the last revision shows to a reader in another language, and has no translation of. */
  passagesToTranslate(): Passage[] {
    return this.#draft.head.untranslated ?? [];
  }

  /** Null is for a passage that cannot be translated, and undefined for one that is still wanted. */
  supplyTranslations(
    passages: readonly Passage[],
    translations: readonly (string | null | undefined)[],
  ): void {
    translations.forEach((translation, index) => {
      if (translation !== undefined) keepTranslation(this.#draft, passages[index] as Passage, translation);
    });
  }

  /**
   * What is to be published now: mostly one revision, none if nothing has changed, and several if one event
   * cannot name all the articles that came. With `final`, the last of them ends the story, if it has ended.
   */
  async revise({ final }: { final: boolean }): Promise<Revision[]> {
    const draft = this.#draft;
    // A story that has lost its last article keeps its last words.
    const quotes = draft.languages.length > 0 ? await this.#chooseQuotes() : draft.head.shown;
    if (!quotes) return [];
    this.retell();
    const status = final || this.hasEnded ? this.status : 'open';
    const compared = compare(draft, this.#options);
    if (!this.#options.translating) return publish(draft, quotes, compared, status);

    const translations = new Translations(draft);
    const translatedQuotes = translations.translateQuotes(quotes);
    const translatedClaims = translateClaims(draft, compared, translations, this.#options.readers);
    draft.head.untranslated = translations.missing;
    return publish(draft, translatedQuotes, translatedClaims, status);
  }

  /** Nothing done to a reviser counts until this is called. */
  save(): void {
    this.#draft.save();
  }

  /** Saves a story whose closing has been published, without its vectors, which are most of its size. */
  shelve(): void {
    dropVectors(this.#draft);
    for (const [id] of this.#draft.readings.entries()) this.#draft.readings.delete(id);
    this.#draft.head.ended = true;
    this.save();
  }

  /** Forgets the story, and gives the keys of the parts that it leaves behind, the head last. */
  drop(): string[] {
    const { state, id, head, listing, changes } = this.#draft;
    // One that was removed since the last revision still has its part.
    const articles = new Set([
      ...Array.from(listing.entries(), ([, article]) => article.id),
      ...Array.from(changes.entries(), ([articleId]) => articleId),
    ]);
    const keys = Array.from(articles, (articleId) => partKey(id, 'article', articleId));
    const claims = head.compared ? this.#options.comparer.drop(state, id) : [];
    this.#draft.drop();
    return [...keys, ...claims.map((claim) => partKey(id, 'claim', claim)), partKey(id, 'head')];
  }

  #chooseQuotes(): Promise<Quotes> {
    const draft = this.#draft;
    const { odds, overturned } = judgeStrays(draft, this.#options.parameters);
    for (const id of overturned) {
      // One that still waits for some vectors is given whole when it has them.
      if (!draft.uncompared.has(id)) draft.uncompared.set(id, this.#needsVectors ? 'encoded-part' : 'whole');
    }
    return chooseQuotes(draft, odds, this.#options);
  }

  #put(member: Member): void {
    const { id } = member.part;
    const outcome = putMember(this.#draft, member, this.#sampleSize);
    if (outcome === 'same') return;
    const waits = this.#needsVectors;
    queueForEncoding(this.#draft, id, { held: waits && outcome === 'new' });
    if (!waits) this.#draft.uncompared.set(id, 'whole');
    else if (outcome === 'changed') this.#draft.uncompared.set(id, 'encoded-part');
  }

  get #needsVectors(): boolean {
    const { comparer, alwaysEncode } = this.#options;
    return alwaysEncode || comparer.needsVectors(this.#draft.languages.map((lang) => ({ lang })));
  }

  /** In one language only a choice among articles is made by meaning, and their first lines are enough for it. */
  #firstLinesToEncode(): string[] {
    const draft = this.#draft;
    if (articleCount(draft.head) < 2 || !judgesByMeaning(this.#options.parameters)) return [];
    // Where the model was missing they are not asked for, so that the story can end without it.
    const lines = readSample(draft)
      .filter(({ degraded }) => !degraded)
      .flatMap(sentencesIn)
      .filter(({ position }) => position <= STRESSED_SENTENCES);
    return lackingVectors(
      draft,
      lines.map(({ text }) => text),
    );
  }

  /** What the comparer matches, and the whole sentences that a summary may weigh. */
  #textsOf(member: Member): string[] {
    const { comparer, readers, alwaysEncode } = this.#options;
    const isRead = alwaysEncode || readers.includes(member.part.lang);
    const weighed = sentencesIn(member).filter(({ position }) => isRead || position <= STRESSED_SENTENCES);
    return [...comparer.textsOf(forComparing(member)), ...weighed.map(({ text }) => text)];
  }
}
