import type { Claim } from '../../events/index.ts';
import type { Checked } from './basis.ts';
import { isUnderstood } from './census.ts';
import type { ComparedStory } from './compared-story.ts';
import { logit, oddsOf } from './logistic.ts';
import type { ABSENCE_FEATURES, Features, Matcher } from './parameters.ts';
import type { Statement } from './statement.ts';

/** Matches that are less likely are not kept, so a side without one counts as having such a one. */
export const FAINTEST_MATCH = 0.002;

/** The statement of its own side that is likest, whose matches say something of it too. */
export function neighbourOf({ statements }: ComparedStory, statement: Statement): Statement | undefined {
  return statements.get(statement.matchOn(statement.side)?.id ?? -1);
}

/** What tells whether some sides lack what a statement says. */
export function absenceFeatures(
  story: ComparedStory,
  statement: Statement,
  sides: readonly string[],
  { sizes }: Checked,
): Features<typeof ABSENCE_FEATURES> {
  const bestOf = (one: Statement | undefined, among: readonly string[]) =>
    logit(Math.max(FAINTEST_MATCH, ...among.map((side) => one?.matchOn(side)?.probability ?? 0)));
  const sizeOf = (some: readonly string[]) =>
    Math.log1p(sizes.reduce((sum, [side, size]) => sum + (some.includes(side) ? size : 0), 0));
  const { articleId, position } = statement.record;
  const article = story.byArticle.get(articleId) ?? [statement];
  const best = bestOf(statement, sides);
  const byNeighbour = Math.min(
    bestOf(statement, [statement.side]),
    bestOf(neighbourOf(story, statement), sides),
  );
  return {
    best,
    // A good match counts against absence for more than the want of any counts for it.
    excess: Math.max(0, best + 1),
    hop: Math.max(best, byNeighbour),
    // That of the article's most typical line: in one that is on the event, an untypical line is news.
    typicality: Math.max(...article.map(({ meaning }) => meaning?.typicality ?? 0)),
    depth: Number(position > 1),
    words: Math.log1p(statement.words),
    headline: Number(position === 0),
    clause: Number(article.some((one) => one !== statement && one.record.position === position)),
    doubt: statement.doubt,
    filler: statement.record.filler ?? 0,
    numbers: Number(statement.mentions.length > 0),
    own: sizeOf([statement.side]),
    others: sizeOf(sides),
  };
}

/**
 * Whether the sides lack the claim that these statements make. Their opinions are averaged, but one that
 * is likelier to be there than not settles it.
 */
export function isAbsent(
  story: ComparedStory,
  statements: readonly Statement[],
  sides: readonly string[],
  checked: Checked,
  judges: Matcher['absence'],
): boolean {
  let margin = 0;
  for (const statement of statements) {
    if (!statement.isMatched || !isUnderstood(statement) || sides.includes(statement.side)) return false;
    const judge = judges[statement.kindForAbsence];
    const odds = oddsOf(judge, absenceFeatures(story, statement, sides, checked));
    if (odds < 0) return false;
    margin += odds - logit(judge.bar);
  }
  return margin >= 0;
}

/** Whether a reader would miss the claim: their languages are known to lack it, or have no article at all. */
export function isMissingFrom(
  claim: Claim,
  readers: readonly string[],
  languages: readonly string[],
): boolean {
  return readers.every((reader) => claim.absentFrom.includes(reader) || !languages.includes(reader));
}
