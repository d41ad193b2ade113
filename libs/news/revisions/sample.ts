import { fingerprint } from '../../events/index.ts';
import type { Member, Sampled, StoryDraft } from './draft.ts';

/** The latest articles are always read, however short: they have the latest figures. */
const ALWAYS_READ = 5;

const depthOf = ({ fullText, sentences }: Member) => (fullText ? 2 : Math.min(1, sentences.length - 1));

/**
 * Offers an article to the sample that summaries are made from, which holds at most `size` for each language.
 * That bound keeps the cost of a revision flat.
 */
export function offerToSample(draft: StoryDraft, member: Member, size: number): void {
  const { id, lang, publisher, published } = member.part;
  const sample = draft.head.sample[lang] ?? [];
  const others = sample.filter((sampled) => sampled.id !== id);
  if (others.length === sample.length && isReprint(draft, member)) return;
  const offered = [
    ...others,
    { id, publisher, published: Date.parse(published), depth: depthOf(member) },
  ].sort((a, b) => a.published - b.published);
  if (offered.length > size) offered.splice(leastUseful(offered, quotedArticles(draft)), 1);
  draft.head.sample[lang] = offered;
}

/** The articles of the sample, in order of date. */
export function readSample({ head, members }: StoryDraft): Member[] {
  return Object.values(head.sample)
    .flat()
    .sort((a, b) => a.published - b.published)
    .flatMap(({ id }) => members.get(id) ?? []);
}

/** A copy brings nothing, unless it is a translation or has more of the text. */
function isReprint({ members }: StoryDraft, member: Member): boolean {
  const { copyOf } = member.part.reason;
  const original = copyOf === undefined ? undefined : members.get(copyOf);
  if (!original || original.part.reason.copyOf !== undefined) return false;
  return original.part.lang === member.part.lang && depthOf(original) >= depthOf(member);
}

export function quotedArticles({ head: { shown } }: StoryDraft): Set<string> {
  const quotes = shown ? [...Object.values(shown.title), ...Object.values(shown.summary).flat()] : [];
  return new Set(quotes.map(({ articleId }) => articleId));
}

/**
 * The index of one of those with the least text, sparing what is quoted and a publisher's last. Among equals a
 * fixed lottery decides, so that the sample stands for the whole story and not only for its latest hour.
 */
function leastUseful(sample: readonly Sampled[], quoted: ReadonlySet<string>): number {
  const uses = sample.slice(0, -ALWAYS_READ).map(({ id, depth, publisher }, index) => {
    if (quoted.has(id)) return Number.MAX_VALUE;
    const isLatestOfPublisher = sample.findLastIndex((other) => other.publisher === publisher) === index;
    return 4 * depth + (isLatestOfPublisher ? 2 : 0) + lot(id);
  });
  return uses.indexOf(Math.min(...uses));
}

/** From 0 up to 1, and always the same for one article. */
const lot = (id: string) => Number.parseInt(fingerprint(id).slice(0, 4), 16) / 0x10000;
