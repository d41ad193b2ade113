import type { Claim } from '../../events/index.ts';

/** Whether a reader would miss the claim: their languages are known to lack it, or have no article at all. */
export function isMissingFrom(
  claim: Claim,
  readers: readonly string[],
  languages: readonly string[],
): boolean {
  return readers.every((reader) => claim.absentFrom.includes(reader) || !languages.includes(reader));
}
