import type { Claim } from '../../events/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { agree } from '../figures/index.ts';
import type { ComparedStory } from './compared-story.ts';
import { logit } from './logistic.ts';
import type { ABSENCE_FEATURES, Features } from './parameters.ts';
import { pairOdds, type Scorer } from './scorer.ts';
import type { Statement } from './statement.ts';

/** Matches that are less likely are not kept, so a side without one counts as having such a one. */
export const FAINTEST_MATCH = 0.002;

/** What tells whether some sides lack the claim that these statements make, the representative first. */
export function absenceFeatures(
  story: ComparedStory,
  statements: readonly Statement[],
  sides: readonly string[],
  scorer: Scorer,
): Features<typeof ABSENCE_FEATURES> {
  const lead = statements[0] as Statement;
  const { record } = lead;
  const bestOf = (some: readonly Statement[], side: string) =>
    logit(some.reduce((best, one) => Math.max(best, one.matchOn(side)?.probability ?? 0), FAINTEST_MATCH));
  const [best = 0, second = logit(FAINTEST_MATCH)] = sides.map((side) => bestOf(statements, side)).sort((a, b) => b - a);
  const foreign = [...story.statements.values()].filter((one) => sides.includes(one.side) && one.meaning);
  const fullText = Number(lead.isOfFullText);
  const [top] = (record.matches ?? []).filter(({ side }) => sides.includes(side)).sort((a, b) => b.probability - a.probability);
  const matched = story.statements.get(top?.id ?? -1);
  const mates = [...(story.members.get(matched?.record.claim ?? '') ?? [])].filter((one) => one.isMatched && !statements.includes(one));
  const leadBest = Math.max(...sides.map((side) => bestOf([lead], side)));
  return {
    best,
    leadBest,
    second,
    taken: matched ? Math.max(0, bestOf([matched], lead.side) - leadBest) : 0,
    version: mates.length > 0 ? mates.reduce((sum, one) => sum + pairOdds(lead, one, scorer), 0) / mates.length : leadBest,
    own: bestOf([lead], lead.side),
    filler: logit(record.filler ?? 0.05),
    headline: Number(record.position === 0),
    depth: Math.log1p(Math.min(3, record.position)),
    words: Math.log1p(lead.words),
    quotable: Number(record.quotable),
    hangs: Number(record.hangs === true),
    publishers: Math.log(new Set(statements.map(({ origin }) => origin.publisher)).size),
    others: Math.log1p(foreign.length),
    sides: Math.log(sides.length),
    typicality: foreign.reduce((sum, one) => sum + dot(one.meaning!.raw, lead.meaning!.raw), 0) / (foreign.length || 1),
    article: Math.max(...[...new Set([...story.origins.values()].map((o) => o.side ?? ''))].filter((side) => side !== lead.side).map((side) => bestOf(story.byArticle.get(record.articleId) ?? [], side))),
    loneNames: Math.log1p(lead.names.filter((n) => n.sure && !foreign.some((one) => one.names.some((m) => m.keys.some((k) => n.keys.includes(k))))).length + lead.places.filter((p) => !foreign.some((one) => one.places.includes(p))).length),
    loneNumbers: Math.log1p(lead.mentions.filter((n) => !foreign.some((one) => one.mentions.some((m) => agree(n, m)))).length),
    carried: Number(statements.some(({ side }) => side !== lead.side)),
    fullText,
    fullBest: fullText * best,
    stray: logit(lead.origin.strayChance ?? 0.05),
  };
}

/** Whether a reader would miss the claim: their languages are known to lack it, or have no article at all. */
export function isMissingFrom(
  claim: Claim,
  readers: readonly string[],
  languages: readonly string[],
): boolean {
  return readers.every((reader) => claim.absentFrom.includes(reader) || !languages.includes(reader));
}
