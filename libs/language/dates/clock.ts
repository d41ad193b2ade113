/** The time of day in a date, and the text on each side of it. */
export interface Clock {
  milliseconds: number;
  before: string;
  after: string;
}

/** Each captures hours, minutes, seconds and a fraction; the first that matches is taken. */
const SPELLINGS = [
  // 14:05:09.250, but not the +01:00 that may follow a date alone
  /(?<![\d+])(?<!^\d{4}-\d\d-\d\d-)(\d{1,2}) ?: ?(\d{1,2})(?::(\d{1,2})(?:[.,:](\d{1,9}))?)?(?!\d)/,
  // 14h05, 14 h, 14時05分09秒, 14시 05분
  /(?<!\d)(\d{1,2}) ?(?:h(?![a-z])|[時时点點시]) ?(?:(\d{1,2})(?!\d)(?: ?[m分분] ?(\d{1,2}) ?[s秒초])?)?/i,
  // 14.05 after a whole date
  /(?=\d)(?<=\d{4}\D+|\d{4}\D\d\d?\D\d\d?\D+)(?<=[ T])(\d{1,2})\.(\d\d)(?:\.(\d\d))?(?!\.?\d)/,
  // 2 pm, 14 Uhr
  /(?<![\d.])(\d{1,2})(?= ?(?:[ap]\.? ?m|uhr)(?!\p{L}))/iu,
];

const HALF_AFTER = /^ ?(?:([ap])\.? ?m\.?|(ص|صباح[اً]*|π\.?μ\.?)|(م|مساء[ً]?|μ\.?μ\.?))(?![\p{L}\p{M}])/iu;
const HALF_BEFORE = /(?:(午前|上午|凌晨|早上|오전|\bAM)|(午後|下午|中午|晚上|오후|\bPM)) ?$/;

/** Finds the time of day, which is midnight where there is none. Undefined for one such as 25:61. */
export function takeClock(text: string): Clock | undefined {
  const match = firstMatch(text);
  if (!match) {
    const [, before = text, after = ''] = /^(\d{4}-\d\d-\d\d)(Z|[+-]\d\d:?\d\d)$/.exec(text) ?? [];
    return { milliseconds: 0, before, after };
  }
  const [found, hours, minutes = 0, seconds = 0, fraction = 0] = match;
  const before = text.slice(0, match.index);
  const after = text.slice(match.index + found.length);

  const [mark = '', letter, morning, afternoon] = HALF_AFTER.exec(after) ?? [];
  const [, morningBefore, afternoonBefore] = HALF_BEFORE.exec(before) ?? [];
  let hour = Number(hours);
  if (hour === 12 && (letter?.toLowerCase() === 'a' || morning || morningBefore)) hour = 0;
  if (hour < 12 && (letter?.toLowerCase() === 'p' || afternoon || afternoonBefore)) hour += 12;

  // 24:00 ends a day, and :60 is a leap second.
  if (hour > 24 || (hour === 24 && Number(minutes) > 0) || Number(minutes) > 59 || Number(seconds) > 60) {
    return undefined;
  }
  const whole = (hour * 60 + Number(minutes)) * 60 + Number(seconds);
  const milliseconds = whole * 1000 + Number(`${fraction}00`.slice(0, 3));
  return { milliseconds, before, after: after.slice(mark.length) };
}

function firstMatch(text: string): RegExpExecArray | undefined {
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    if (match) return match;
  }
  return undefined;
}
