import type { Basis } from '../../events/index.ts';
import type { ComparedStory } from './compared-story.ts';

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

/** `waiting` are the languages in which the story has articles that it has not been given yet. */
export function checkedIn(
  story: ComparedStory,
  readers: readonly string[],
  waiting: readonly string[] = [],
): Checked {
  const sides = new Map<string, boolean>();
  const sizes = new Map<string, number>();
  const unchecked = new Set(waiting);
  for (const cohort of story.cohorts) {
    const { side, lang } = cohort;
    if (side === undefined || cohort.isEmpty) continue;
    const isChecked = cohort.isChecked && !waiting.includes(lang);
    sides.set(side, isChecked && sides.get(side) !== false);
    sizes.set(side, (sizes.get(side) ?? 0) + cohort.statements);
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
export function basisOf({ cohorts }: ComparedStory): Basis {
  const basis = new Map<string, Basis[string]>();
  for (const { side, compared, articles } of cohorts) {
    if (side === undefined || !compared) continue;
    const read = basis.get(side) ?? { headlines: 0, teasers: 0, fullTexts: 0 };
    read[compared] += articles;
    basis.set(side, read);
  }
  return Object.fromEntries([...basis].sort(([a], [b]) => (a < b ? -1 : 1)));
}
