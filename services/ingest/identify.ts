import { fingerprint } from '../../libs/events/index.ts';
import { isAnotherArticle, type Likeness } from '../../libs/language/text/index.ts';
import { areUnrelated, derivedId, type FeedItem, wordsOf } from '../../libs/sources/feeds/index.ts';
import { digestOf, type KnownItems, type SeenItem, type SeenItems } from './seen-items.ts';

const DAY = 86_400_000;
/** A daily report has like words too, and may have yesterday's GUID. */
const RETITLED_WITHIN = DAY / 2;

type Entry = [id: string, seen: SeenItem];

/** An item as a poll found it. */
export class PolledItem {
  readonly item: FeedItem;
  readonly digest: string;
  readonly date: number | undefined;
  /** Whether its `<source>` names an origin other than the feed's own outlet. */
  readonly isSecondHand: boolean;
  #likeness: Likeness | undefined;

  constructor(item: FeedItem, isSecondHand: boolean) {
    this.item = item;
    this.digest = digestOf(item.article);
    this.date = item.article.published ? Date.parse(item.article.published) : undefined;
    this.isSecondHand = isSecondHand;
  }

  /** A digest of its GUID, where that is not its link. */
  get guid(): string | undefined {
    const { guid, article } = this.item;
    return guid && guid !== article.url ? fingerprint(guid).slice(0, 12) : undefined;
  }

  /** Made when first needed, as most items of a poll are known as they are. */
  get likeness(): Likeness {
    const { article, guid = '', unreadDate = '' } = this.item;
    const origin = this.isSecondHand ? article.source : undefined;
    // Where no date can differ, a new GUID says as much.
    const source = this.date === undefined ? fingerprint(origin ?? '', guid, unreadDate) : origin;
    this.#likeness ??= { words: wordsOf(article), source, date: this.date };
    return this.#likeness;
  }
}

/**
 * The article id of each item of a poll: that of the known item which it is, or is an edit of, or else a new one.
 * The id that its link gives it is not enough, as a feed may put one article after another at one link.
 */
export function identify(
  feedId: string,
  listed: readonly PolledItem[],
  known: KnownItems,
  seenItems: SeenItems,
): Map<PolledItem, string> {
  const byName = grouped(known, ([id, { listedAs }]) => [id, listedAs]);
  const byLink = grouped(known, ([id, { link }]) => [link ?? id]);
  const byGuid = grouped(known, ([, { guid }]) => [guid]);
  const byDigest = grouped(known, ([, { digest }]) => [digest]);
  const guids = listed.map(({ guid }) => guid);
  // A GUID that several items have names none of them.
  const withGuid = ({ guid }: PolledItem) => {
    const entries = byGuid.get(guid ?? '') ?? [];
    return entries.length === 1 && guids.indexOf(guid) === guids.lastIndexOf(guid) ? entries : [];
  };
  const named = ({ item }: PolledItem) => byName.get(item.article.id) ?? [];
  const linked = ({ item }: PolledItem) => byLink.get(item.link?.id ?? '') ?? [];
  const editable = (one: PolledItem) =>
    mayBeEdited(one.item.link?.isShared === false ? linked(one) : named(one), one);

  // The surest matches come first, so that no item takes what is plainly another's.
  const ways: [among: (one: PolledItem) => Entry[], fits: (seen: SeenItem, one: PolledItem) => boolean][] = [
    [named, (seen, one) => seen.digest === one.digest],
    [
      linked,
      (seen, one) => seen.digest === one.digest && (!seen.likeness || seen.likeness.date === one.date),
    ],
    [
      editable,
      ({ likeness }, one) => likeness !== undefined && !areUnrelated(likeness.words, one.likeness.words),
    ],
    [editable, isEdit],
    // Under a new link: one that follows the headline, or that an aggregator makes up at each poll.
    [withGuid, isRetitled],
    [
      (one) => byDigest.get(one.digest) ?? [],
      ({ likeness }, one) => hasSameTime(likeness, one) && likeness?.source === one.likeness.source,
    ],
  ];
  const ids = new Map<PolledItem, string>();
  const used = new Set<string>();
  const give = (one: PolledItem, id: string) => {
    ids.set(one, id);
    used.add(id);
  };
  for (const [among, fits] of ways) {
    for (const one of listed.filter((open) => !ids.has(open))) {
      const match = among(one).find(([id, seen]) => !used.has(id) && fits(seen, one));
      if (match) give(one, match[0]);
    }
  }
  for (const one of listed.filter((open) => !ids.has(open))) {
    const isFree = (id: string) => !used.has(id) && !known.has(id);
    let id = [idAmongFeeds(feedId, one, seenItems), derivedId(one.item)].find(isFree);
    for (let more = 1; id === undefined; more++)
      id = [fingerprint(derivedId(one.item), `${more}`)].find(isFree);
    give(one, id);
  }
  return ids;
}

/** A date with no time of day is shared by too many. */
function hasSameTime(likeness: Likeness | undefined, { date }: PolledItem): boolean {
  return date !== undefined && date % DAY !== 0 && likeness?.date === date;
}

/** Some feeds number their items anew at each poll, so a GUID needs the time or the words to bear it out, and a small number both. */
function isRetitled({ likeness }: SeenItem, one: PolledItem): boolean {
  if (!likeness) return false;
  const isRecent = Math.abs((likeness.date ?? 0) - (one.date ?? 0)) < RETITLED_WITHIN;
  const isNumbered = /^\d{1,3}$/.test(one.item.guid ?? '');
  const isAlike = isRecent && !areUnrelated(likeness.words, one.likeness.words);
  return isNumbered ? hasSameTime(likeness, one) && isAlike : hasSameTime(likeness, one) || isAlike;
}

/** In doubt it is an edit. */
function isEdit({ likeness }: SeenItem, one: PolledItem): boolean {
  return !likeness || !isAnotherArticle(likeness, one.likeness);
}

/** Those of the same date, and those that were listed last. Among a year's bulletins, one would fit by chance. */
function mayBeEdited(entries: Entry[], { date }: PolledItem): Entry[] {
  const turnOf = ([, { departed = Number.POSITIVE_INFINITY }]: Entry) => departed;
  const last = Math.max(...entries.map(turnOf));
  return [
    ...entries.filter(([, { likeness }]) => date !== undefined && likeness?.date === date),
    ...entries.filter((entry) => turnOf(entry) === last),
  ];
}

/** The id of an item that is new to this feed, given what another feed has brought under its link. */
function idAmongFeeds(feedId: string, one: PolledItem, seenItems: SeenItems): string {
  const { id } = one.item.article;
  const other = seenItems.takenBy(feedId, id);
  const first = other === undefined ? undefined : seenItems.get(other, id);
  // An aggregator has words of its own for the outlet's article.
  if (other === undefined || !first || one.isSecondHand || isEdit(first, one)) return id;
  const later = [...seenItems.of(other)].filter(([, { link }]) => link === id);
  return mayBeEdited(later, one).find(([, seen]) => isEdit(seen, one))?.[0] ?? derivedId(one.item);
}

function grouped(known: KnownItems, keysOf: (entry: Entry) => (string | undefined)[]): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of known) {
    for (const key of keysOf(entry).filter((given) => given !== undefined)) {
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(entry);
    }
  }
  return groups;
}
