import { type Claim, claimsNamedBy, MAX_EVENT_BYTES, type Quote, type Story } from '../../events/index.ts';

/** Room for the attributes of the event around a story. */
const ENVELOPE_BYTES = 1024;
export const MAX_STORY_BYTES = MAX_EVENT_BYTES - ENVELOPE_BYTES;
/** What is not a list may take this much before it is cut, which leaves the lists some room. */
const CORE_BYTES = MAX_STORY_BYTES * 0.75;
/** For lists of ids, such as those of the claims added. */
const LONGEST_LIST = 256;
/** Enough of a claim's evidence to check it by; `story-parts` has the rest. */
const EVIDENCE_KEPT = 3;

export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/**
 * The story within the size of an event. It keeps first the claims that `comparison` names, then figures, the
 * latest articles and other claims. `changes.articlesAdded` and `articlesRemoved` are never cut.
 */
export function trim(story: Story): Story {
  if (fits(story)) return story;
  const core = cutCore({ ...story, articles: [], claims: [], figures: [], trimmed: true });
  let room = MAX_STORY_BYTES - bytesOf(core);
  const take = <T>(items: Iterable<T>, share: number): T[] => {
    const floor = room * (1 - share);
    const taken: T[] = [];
    for (const item of items) {
      const size = bytesOf(item) + 1;
      if (room - size < floor) break;
      room -= size;
      taken.push(item);
    }
    return taken;
  };

  const named = claimsNamedBy(story.comparison);
  const compared = take(
    briefly(story.claims, (id) => named.has(id)),
    0.7,
  );
  const figures = take(story.figures, 0.4);
  const articles = take(story.articles.toReversed(), story.claims.length > named.size ? 0.8 : 1).reverse();
  const claims = [
    ...compared,
    ...take(
      briefly(story.claims, (id) => !named.has(id)),
      1,
    ),
  ];
  return { ...core, articles, claims, figures, comparison: comparisonOf(core, compared) };
}

/** Measures claim by claim, as thousands of them take long to measure whole. */
function fits(story: Story): boolean {
  let size = bytesOf({ ...story, claims: [] });
  for (const claim of story.claims) {
    if (size > MAX_STORY_BYTES) break;
    size += bytesOf(claim) + 1;
  }
  return size <= MAX_STORY_BYTES;
}

/** The wanted claims, each with its representative and then a quote from each other language. */
function* briefly(claims: readonly Claim[], isWanted: (id: string) => boolean): Iterable<Claim> {
  for (const claim of claims) {
    if (!isWanted(claim.id)) continue;
    const languages = new Set<string>();
    const evidence = claim.evidence.filter(({ lang }) => !languages.has(lang) && languages.add(lang));
    yield { ...claim, evidence: evidence.slice(0, EVIDENCE_KEPT) };
  }
}

/** An event's comparison names only claims that the event has. */
function comparisonOf({ comparison }: Story, claims: readonly Claim[]): Story['comparison'] {
  const kept = new Set(claims.map(({ id }) => id));
  const among = (ids: string[]) => ids.filter((id) => kept.has(id));
  return { shared: among(comparison.shared), only: mapValues(comparison.only, among) };
}

/** Cuts harder and harder. Only absurd input, or a long summary in many languages, costs a quote anything. */
function cutCore(story: Story): Story {
  let cut = cutLists(story, LONGEST_LIST);
  for (let most = LONGEST_LIST; most >= 1 && bytesOf(cut) > CORE_BYTES; most /= 2) {
    cut = cutQuotes(cutLists(story, most), { quotes: Math.ceil(most / 8), length: most * 32 });
  }
  return cut;
}

function cutQuotes(story: Story, most: { quotes: number; length: number }): Story {
  const shorten = (quote: Quote) => shortened(quote, most.length);
  return {
    ...story,
    title: mapValues(story.title, shorten),
    summary: mapValues(story.summary, (quotes) => quotes.slice(0, most.quotes).map(shorten)),
  };
}

function cutLists(story: Story, most: number): Story {
  const first = <T>(items: readonly T[]) => items.slice(0, most);
  const languages = first(story.languages);
  const { changes } = story;
  return {
    ...story,
    mergedFrom: story.mergedFrom.slice(-most),
    tags: story.tags && first(story.tags),
    languages,
    coverage: Object.fromEntries(Object.entries(story.coverage).filter(([lang]) => languages.includes(lang))),
    basis: story.basis && Object.fromEntries(first(Object.entries(story.basis))),
    comparison: {
      shared: first(story.comparison.shared),
      only: mapValues(Object.fromEntries(first(Object.entries(story.comparison.only))), first),
    },
    changes: {
      ...changes,
      languagesJoined: first(changes.languagesJoined),
      claimsAdded: first(changes.claimsAdded),
      claimsConfirmed: first(changes.claimsConfirmed),
      claimsRemoved: first(changes.claimsRemoved),
      figuresRevised: first(changes.figuresRevised),
    },
  };
}

/** The start of a text is still verbatim. The start of an address or a translation is of no use. */
function shortened({ text, lang, articleId, source, url, translations }: Quote, length: number): Quote {
  const ifShort = <T>(value: T) => (value && bytesOf(value) <= length ? value : undefined);
  return {
    text: text.slice(0, length).replace(/[\ud800-\udbff]$/, ''),
    lang,
    articleId,
    source: ifShort(source),
    url: ifShort(url),
    translations: ifShort(translations),
  };
}

function mapValues<T, U>(record: Record<string, T>, change: (value: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
