/** Control characters, and those that override the direction of what follows them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu;

/** Text from a feed or a user as one line that cannot move the cursor, set a colour or reorder its line. */
export function forTerminal(text: string): string {
  return text.replace(UNSAFE, ' ');
}

/** The value as one line of JSON that is as safe to show, and reads back unchanged. */
export function jsonForTerminal(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(UNSAFE, (run) => [...run].map(escaped).join(''));
}
