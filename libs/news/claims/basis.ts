import type { Basis } from '../../events/index.ts';
import type { ComparedStory } from './compared-story.ts';
import type { Statement } from './statement.ts';

/** Those that the encoder was trained on. In another, finding no match says nothing. */
export const KNOWN_LANGUAGES = new Set(
  `ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no
  pl pt ro ru sk sl sq sr sv th tr uk ur vi zh`.split(/\s+/),
);

/** Labelled stories have few sides with more statements, so a fit says nothing of such. */
const LARGEST_SIZE = 16;

/** What a story's verdicts of absence rest on. */
export interface Checked {
  /** The sides that can lack a claim, in order: all that they wrote was taken in and understood. */
  sides: string[];
  /** Whether that is so of every article in the readers' languages. If not, they are told of nothing as `only`. */
  readers: boolean;
  /** How many statements each side has, roughly, so that few new articles have every claim judged again. */
  sizes: [side: string, size: number][];
}

export function isUnderstood({ record, origin, meaning }: Statement): boolean {
  return meaning !== undefined && KNOWN_LANGUAGES.has((record.translation ?? origin).lang);
}

/** `waiting` are the languages in which the story has articles that it has not been given yet. */
export function checkedIn(
  story: ComparedStory,
  readers: readonly string[],
  waiting: readonly string[] = [],
): Checked {
  const sides = new Map<string, boolean>();
  const sizes = new Map<string, number>();
  const unchecked = new Set(waiting);
  for (const { id, side, lang, whole } of story.origins.values()) {
    const statements = story.byArticle.get(id) ?? [];
    if (side === undefined || statements.length === 0) continue;
    const isChecked = whole && statements.every(isUnderstood) && !waiting.includes(lang);
    sides.set(side, isChecked && sides.get(side) !== false);
    sizes.set(side, (sizes.get(side) ?? 0) + statements.length);
    if (!isChecked) unchecked.add(lang);
  }
  return {
    sides: [...sides.keys()].filter((side) => sides.get(side)).sort(),
    readers: !readers.some((reader) => unchecked.has(reader)),
    sizes: [...sizes.keys()].sort().map((side) => [side, roughly(sizes.get(side) ?? 0)]),
  };
}

function roughly(size: number): number {
  return Math.min(LARGEST_SIZE, 2 ** Math.round(Math.log2(size)));
}

/** How many articles of each kind were compared, on each side. */
export function basisOf({ origins, byArticle }: ComparedStory): Basis {
  const basis = new Map<string, Basis[string]>();
  for (const { id, side, fullText } of origins.values()) {
    const compared = byArticle.get(id)?.filter(({ meaning }) => meaning) ?? [];
    if (side === undefined || compared.length === 0) continue;
    const read = basis.get(side) ?? { headlines: 0, teasers: 0, fullTexts: 0 };
    const hasText = compared.some(({ record }) => record.position > 0);
    read[fullText ? 'fullTexts' : hasText ? 'teasers' : 'headlines']++;
    basis.set(side, read);
  }
  return Object.fromEntries([...basis].sort(([a], [b]) => (a < b ? -1 : 1)));
}
