/** Patterns with commas between: the starts of words and, for scripts that join words or particles, any part of one. */
export type WordList = [starts: string, parts: string];

/** The source of a pattern that finds any of them. */
export function anyOf(starts: string, parts: string): string {
  const either = (list: string) => list.split(/,\s*/).join('|');
  return String.raw`(?<![\p{L}\p{M}])(?:${either(starts)})|${either(parts)}`;
}
