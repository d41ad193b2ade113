import { countWords } from '../../language/text/index.ts';

/** Words that, after a comma, begin a clause that could be a sentence of its own. */
const JOINTS: Record<string, string> = {
  ar: 'بينما|فيما|لكن|ولكن|في حين|كما',
  cs: 'zatímco|ale|avšak|přičemž',
  de: 'aber|doch|während|denn',
  el: 'ενώ|αλλά|ωστόσο',
  en: 'while|but|whereas|although|yet',
  es: 'mientras que|pero|aunque',
  fa: 'اما|ولی|در حالی که',
  fr: 'tandis que|alors que|mais',
  he: 'אך|אבל|בעוד|ואילו|אולם',
  hi: 'जबकि|लेकिन|परंतु|परन्तु|वहीं',
  id: 'sementara|tetapi|sedangkan|namun',
  it: 'mentre|ma|però',
  nl: 'terwijl|maar',
  pl: 'podczas gdy|ale|natomiast',
  pt: 'enquanto|mas|embora',
  ru: 'в то время как|тогда как|но|однако|а',
  tr: 'ancak|ama|fakat',
  uk: 'тоді як|але|однак|проте|а',
};
const SEMICOLON = String.raw`[;؛]\s+|；|，(?=但|而|同时|另有)`;
const ANY_BOUNDARY = new RegExp(SEMICOLON, 'g');
const BOUNDARIES = new Map(
  Object.entries(JOINTS).map(([lang, joints]) => [
    lang,
    new RegExp(String.raw`${SEMICOLON}|[,،]\s+(?=(?:${joints})\s)`, 'gu'),
  ]),
);
/** Fewer words than this seldom state anything by themselves. */
const SHORTEST_CLAUSE = 7;

/** Cuts a sentence where it joins two statements. Each part is verbatim, and no quotation or aside is cut. */
export function splitClauses(sentence: string, lang: string): string[] {
  const clauses: string[] = [];
  let start = 0;
  for (const { 0: boundary, index } of sentence.matchAll(BOUNDARIES.get(lang) ?? ANY_BOUNDARY)) {
    const clause = sentence.slice(start, index).trim();
    const rest = sentence.slice(index + boundary.length, index + 200);
    if (Math.min(countWords(clause, lang), countWords(rest, lang)) < SHORTEST_CLAUSE) continue;
    if ((clause.match(/["“”„«»「」()（）]/g) ?? []).length % 2 === 1) break;
    clauses.push(clause);
    start = index + boundary.length;
  }
  return [...clauses, sentence.slice(start).trim()];
}
