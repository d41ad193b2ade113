import { canonicalTag, primaryTag, UNDETERMINED } from '../tags/index.ts';

/** eld reads no further than this, and franc needs no more. */
const SAMPLE_LENGTH = 1000;

/** Two scores are a tie when the lesser is this share of the greater. */
const TIE = 0.9;

/**
 * eld names one of its own languages for any text, often with confidence. Text that is really in one of them
 * seldom scores below this, and other text seldom above.
 */
const FAMILIAR = 0.6;

/** Below this many characters franc is wrong too often to overrule eld. */
const FRANC_LENGTH = 40;

/** Neither detector tells Malay from Indonesian, which has far more news. These words are Malay alone. */
const MALAY =
  /\b(kerana|bahawa|iaitu|selepas|mahu|sahaja|berkenaan|peratus|kakitangan|parti|majlis|semalam)\b/i;

/**
 * For a language that a feed may declare, those that the detectors take it for even in a long text: they lack it,
 * or know it only in another script.
 */
const TAKEN_FOR = kinOf({
  'sr hr bs sh cnr': 'sr hr bs sl',
  'ms id': 'ms id',
  nn: 'no da sv',
  af: 'nl',
  gl: 'es pt',
  mk: 'bg sr',
  ne: 'hi mr',
  as: 'bn',
  ps: 'fa ur',
  ckb: 'ku fa',
  yi: 'he',
  ti: 'am',
  yue: 'zh',
});

/** The same, for those that they confuse only in a text as short as this. */
const HEADLINE_LENGTH = 120;
const TAKEN_FOR_WHEN_SHORT = kinOf({
  'no da sv': 'no da sv',
  'cs sk': 'cs sk',
  sl: 'hr',
  'hi mr': 'hi mr',
  'bg sr': 'bg sr',
  ja: 'zh',
});

function kinOf(table: Record<string, string>): Map<string, string[]> {
  return new Map(
    Object.entries(table).flatMap(([tags, kin]) => tags.split(' ').map((tag) => [tag, kin.split(' ')])),
  );
}

const LINKS = /https?:\/\/\S+/g;

let detectors: ReturnType<typeof load> | undefined;

/** The tables cost most of a second and 200 MB, which a process that detects nothing should not pay. */
async function load() {
  const [{ eld }, { francAll }] = await Promise.all([import('eld/medium'), import('franc')]);
  return { eld, francAll, knownToEld: new Set(Object.values(eld.info().Languages).map(canonicalTag)) };
}

/**
 * The primary tag of a text's language, or `und`. eld decides where it calls itself reliable; franc adds the
 * languages that eld lacks; and `hint`, the language that a feed declares, breaks ties and tells close kin apart.
 */
export async function detectLanguage(text: string, hint?: string): Promise<string> {
  detectors ??= load();
  const { eld, francAll, knownToEld } = await detectors;
  const sample = text.slice(0, SAMPLE_LENGTH).replace(LINKS, ' ');
  // The detectors call Bokmål Norwegian, and one language must have one tag.
  const declared = primaryTag(hint)?.replace(/^nb$/, 'no');
  if (!/\p{L}/u.test(sample)) return declared ?? UNDETERMINED;

  const result = eld.detect(sample);
  const scores = new Map(
    Object.entries(result.getScores()).map(([code, score]) => [tagOf(code, sample), score]),
  );
  const guess = tagOf(result.language || UNDETERMINED, sample);
  const score = scores.get(guess) ?? 0;
  if (declared && (guess === declared || isTakenFor(declared, guess, sample))) return declared;
  const canJudgeHint = declared === undefined || knownToEld.has(declared);
  if (score >= FAMILIAR && (declared === undefined || (result.isReliable() && canJudgeHint))) return guess;

  const ranking = francAll(sample).map(([code, share]) => ({ tag: tagOf(code, sample), share }));
  const tiedForFranc = (wanted: string) => ranking.some(({ tag, share }) => tag === wanted && share >= TIE);
  if (declared && ((scores.get(declared) ?? 0) >= TIE * score || tiedForFranc(declared))) return declared;
  const eldStands = score >= FAMILIAR || (score > 0 && sample.length < FRANC_LENGTH);
  return eldStands ? guess : (ranking[0]?.tag ?? UNDETERMINED);
}

function isTakenFor(declared: string, guess: string, { length }: string): boolean {
  const tables = length <= HEADLINE_LENGTH ? [TAKEN_FOR, TAKEN_FOR_WHEN_SHORT] : [TAKEN_FOR];
  return tables.some((table) => table.get(declared)?.includes(guess));
}

function isMalayic(tag: string): boolean {
  return tag === 'ms' || tag === 'id' || tag === 'zlm';
}

function tagOf(code: string, sample: string): string {
  const tag = canonicalTag(code);
  if (!isMalayic(tag)) return tag;
  return MALAY.test(sample) ? 'ms' : 'id';
}
