/** What acts on a terminal, ends a line, or cannot be written in XML or UTF-8. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]+/gu;
const DIRECTIONAL = /[\u202a-\u202e\u2066-\u2069]/g;

const [LEFT_TO_RIGHT, RIGHT_TO_LEFT, END_OF_EMBEDDING, END_OF_ISOLATE] = [
  '\u202a',
  '\u202b',
  '\u202c',
  '\u2069',
];

/** An override spells its text backwards. An embedding gives the same direction, and leaves each word readable. */
const INSTEAD_OF_OVERRIDE: Record<string, string> = { '\u202d': LEFT_TO_RIGHT, '\u202e': RIGHT_TO_LEFT };

/** What ends each control that begins a direction. */
const ENDS: Record<string, string> = {
  [LEFT_TO_RIGHT]: END_OF_EMBEDDING,
  [RIGHT_TO_LEFT]: END_OF_EMBEDDING,
  '\u2066': END_OF_ISOLATE,
  '\u2067': END_OF_ISOLATE,
  '\u2068': END_OF_ISOLATE,
};

/**
 * Text from a feed or a user as one line that has no hold on what stands around it, for a page, a document or a
 * chat. It has no control characters, and each direction that it begins ends with it. The marks, joiners and
 * embeddings that Arabic, Hebrew and Persian need stay. Markup is the caller's to escape, afterwards.
 */
export function forDisplay(text: string): string {
  const awaited: string[] = [];
  const line = text.replace(UNPRINTABLE, ' ').replace(DIRECTIONAL, (found) => {
    const control = INSTEAD_OF_OVERRIDE[found] ?? found;
    const end = ENDS[control];
    if (end) awaited.push(end);
    else if (control === awaited.at(-1)) awaited.pop();
    else return '';
    return control;
  });
  return line + awaited.reverse().join('');
}

export function numeral(value: number): string {
  return value.toLocaleString('en');
}

/** "1 story", "1,200 stories". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${numeral(count)} ${count === 1 ? one : many}`;
}

export const toMinute = (time: string) => time.slice(0, 16).replace('T', ' ');
