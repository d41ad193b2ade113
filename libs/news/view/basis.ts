import type { Basis } from '../../events/index.ts';
import { counted } from '../../platform/display/index.ts';

const KINDS = [
  ['fullTexts', 'full text'],
  ['teasers', 'teaser'],
  ['headlines', 'headline'],
] as const;

/** What was compared on these sides, such as "1 full text, 9 headlines". Empty if nothing was, or that is not known. */
export function basisInWords(basis: Basis | undefined, sides: readonly string[]): string {
  return KINDS.flatMap(([kind, noun]) => {
    const count = sides.reduce((sum, side) => sum + (basis?.[side]?.[kind] ?? 0), 0);
    return count > 0 ? counted(count, noun) : [];
  }).join(', ');
}
