import { inOrder } from './clustering.ts';
import type { ComparedStory } from './compared-story.ts';
import type { Scorer } from './parameters.ts';
import { featuresOf, oddsOf, probabilityOf } from './scorer.ts';
import type { Match, Statement } from './statement.ts';

/** The mean of fewer opinions is hardly surer than one. */
const LEAST_VERSIONS = 3;

/**
 * The best of many candidates is often a lucky one. Where a statement's match belongs to a claim that several
 * sides make, the statement is judged against each side's version, and the mean odds stand if they are lower.
 */
export function secondOpinion(
  story: ComparedStory,
  statement: Statement,
  match: Match,
  scorer: Scorer,
): Match {
  const versions = new Map<string, Statement>();
  const matched = story.statements.get(match.id);
  for (const member of inOrder(story.members.get(matched?.record.claim ?? '') ?? [])) {
    if (member.meaning && !versions.has(member.side)) versions.set(member.side, member);
  }
  if (!matched || versions.size < LEAST_VERSIONS) return match;
  let odds = 0;
  for (const version of versions.set(matched.side, matched).values()) {
    odds += oddsOf(scorer, featuresOf(statement, version)) / versions.size;
  }
  return { ...match, probability: Math.min(match.probability, probabilityOf(odds)) };
}
