import type { Claim } from '../../events/index.ts';
import type { ComparedStory } from './compared-story.ts';
import { REPORT_SENTENCES } from './reading.ts';
import type { Statement } from './statement.ts';

/** Those that the encoder was trained on. In another, finding no match says nothing. */
export const KNOWN_LANGUAGES = new Set(
  `ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no
  pl pt ro ru sk sl sq sr sv th tr uk ur vi zh`.split(/\s+/),
);
/** Less than this, after the headline, is a teaser. */
const LEAST_REPORT = { sentences: REPORT_SENTENCES, words: 25 };
/** A report could be expected to hold what another puts up to this many times its own length from the top. */
const REACH = 4;

/** For each side that could show a claim to be absent, how far down an article that claim may stand. */
export type SidesRead = ReadonlyMap<string, number>;

export function isUnderstood({ wording, meaning }: Statement): boolean {
  return meaning !== undefined && KNOWN_LANGUAGES.has(wording.lang);
}

/** A side counts as read if it has a report, and all that it wrote was taken in and understood. */
export function sidesReadIn(story: ComparedStory): SidesRead {
  const depths = new Map<string, number>();
  const unread = new Set<string>();
  for (const { id, side, length, whole } of story.origins.values()) {
    if (side === undefined) continue;
    if (!whole || !(story.byArticle.get(id) ?? []).every(isUnderstood)) unread.add(side);
    if (length.sentences < LEAST_REPORT.sentences || length.words < LEAST_REPORT.words) continue;
    depths.set(side, Math.max(depths.get(side) ?? 0, length.sentences * REACH));
  }
  return new Map([...depths].filter(([side]) => !unread.has(side)).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Whether a reader would miss the claim: their languages are known to lack it, or have no article at all. */
export function isMissingFrom(
  claim: Claim,
  readers: readonly string[],
  languages: readonly string[],
): boolean {
  return readers.every((reader) => claim.absentFrom.includes(reader) || !languages.includes(reader));
}
