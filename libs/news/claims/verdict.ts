import type { Claim, Quote } from '../../events/index.ts';
import { addScaled, dot } from '../../vectors/dense/index.ts';
import { isUnderstood, type SidesRead, sidesReadIn } from './absence.ts';
import type { ComparerOptions } from './article.ts';
import { inOrder } from './clustering.ts';
import type { ComparedStory, Verdict } from './compared-story.ts';
import type { ClaimParameters, Scorer } from './parameters.ts';
import { featuresOf, oddsOf, probabilityOf } from './scorer.ts';
import type { Match, Statement } from './statement.ts';

/** Keeps the record of a claim that hundreds of articles make well within what a broker takes. */
const MOST_QUOTES = 100;

/** What verdicts rest on. */
type Grounds = ClaimParameters['byMeaning'] & { sidesRead: SidesRead };

const distinct = (values: string[]) => [...new Set(values)].sort();

export function quoteOf({ record, origin: { lang, id, source, url } }: Statement): Quote {
  return { text: record.text, lang, articleId: id, source, url };
}

/**
 * A side carries a claim if it has a member, or a witness: a member's match that is in another cluster, as a
 * sentence with two facts must be. The claim is `only` if one side carries it, another lacks it, and none is
 * in doubt.
 */
function judge(story: ComparedStory, id: string, grounds: Grounds, options: ComparerOptions): Verdict {
  const { sidesRead, shared, absent } = grounds;
  const members = inOrder(story.members.get(id) ?? []);
  const likely = bestOutside(members);
  const isAlone = members.every(({ side }) => side === members[0]?.side);
  const outside = isAlone ? likely.map((match) => secondOpinion(story, match.of, match, grounds)) : likely;
  const witnesses = outside.flatMap((match) =>
    match.probability >= shared ? (story.statements.get(match.id) ?? []) : [],
  );
  const evidence = arrange(members, witnesses, options.readers);
  const sides = distinct(evidence.map(({ side }) => side));
  const doubted = [...outside, ...bestOutside(witnesses)].flatMap(({ probability, side }) =>
    probability >= absent ? side : [],
  );
  const position = members.reduce((least, { record }) => Math.min(least, record.position), Infinity);
  const absentFrom = [...sidesRead]
    .filter(([side, depth]) => position <= depth && !sides.includes(side) && !doubted.includes(side))
    .flatMap(([side]) => (members.every(isUnderstood) ? side : []));
  const isOnly = absentFrom.length > 0 && doubted.length === 0;
  const publishers = new Set(evidence.map(({ origin }) => origin.publisher)).size;
  const quoted = evidence.slice(0, Math.max(sides.length, options.mostQuotes ?? MOST_QUOTES));
  const claim: Claim = {
    id,
    status: sides.length > 1 ? 'shared' : isOnly ? 'only' : 'unsure',
    languages: distinct(evidence.map(({ origin }) => origin.lang)),
    ...(options.by && options.by !== 'language' && { sides }),
    // A statement that is in doubt on one side is hard to match, so the others prove nothing.
    absentFrom: sides.length > 1 || isOnly ? absentFrom : [],
    ...(sides.length > 1 && publishers === 1 && { onePublisher: true }),
    evidence: quoted.map(quoteOf),
  };
  return {
    claim,
    representative: evidence[0] as Statement,
    evidence,
    consulted: likely.flatMap((match) => (isAlone && story.statements.get(match.id)?.record.claim) || []),
    publishers,
    position,
  };
}

/** The members' best match on each side that has no member. */
function bestOutside(members: readonly Statement[]): (Match & { of: Statement })[] {
  const inside = new Set(members.map(({ side }) => side));
  const best = new Map<string, Match & { of: Statement }>();
  for (const member of members) {
    for (const match of member.record.matches ?? []) {
      if (inside.has(match.side)) continue;
      if (match.probability > (best.get(match.side)?.probability ?? -1))
        best.set(match.side, { ...match, of: member });
    }
  }
  return [...best.values()];
}

/** The representative, then one statement of each other side, then the rest. */
function arrange(members: Statement[], witnesses: Statement[], readers: readonly string[]): Statement[] {
  const centrality = centralityIn(members);
  const preference = ({ origin }: Statement) =>
    readers.includes(origin.lang) ? readers.indexOf(origin.lang) : readers.length;
  const ranked = [...members, ...witnesses].sort(
    (a, b) =>
      preference(a) - preference(b) ||
      Number(b.record.quotable) - Number(a.record.quotable) ||
      Number(a.record.hangs === true) - Number(b.record.hangs === true) ||
      (centrality.get(b) ?? -1) - (centrality.get(a) ?? -1) ||
      a.record.id - b.record.id,
  );
  const firsts = new Map<string, Statement>();
  for (const statement of ranked) if (!firsts.has(statement.side)) firsts.set(statement.side, statement);
  return [...new Set([...firsts.values(), ...ranked])];
}

/** How similar each is to the rest. A text that is repeated counts once. */
function centralityIn(members: readonly Statement[]): Map<Statement, number> {
  const matched = members.filter(({ record, meaning }) => record.matches && meaning);
  const unique = new Map(matched.map((member) => [member.record.text, member.vector]));
  const sum = new Float32Array(matched[0]?.vector.length ?? 0);
  for (const vector of unique.values()) addScaled(sum, vector, 1);
  // Rounded, so that of two the earlier leads, and not the one that rounding errors favour.
  return new Map(matched.map((member) => [member, Math.round(dot(member.vector, sum) * 1e4)]));
}

/** The mean of fewer opinions is hardly surer than one. */
const LEAST_VERSIONS = 3;

/**
 * The best of many candidates is often a lucky one. Where a statement's match belongs to a claim that several
 * sides make, the statement is judged against each side's version, and the mean odds stand if they are lower.
 */
function secondOpinion(story: ComparedStory, statement: Statement, match: Match, scorer: Scorer): Match {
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

/** Judges anew each claim for which something that its verdict rests on has changed, and marks it stale. */
export function judgeAll(story: ComparedStory, options: ComparerOptions): void {
  const sidesRead: SidesRead = story.members.size > 0 ? sidesReadIn(story) : new Map();
  const read = JSON.stringify([...sidesRead]);
  const isOutdated = ({ evidence, consulted }: Verdict) =>
    read !== story.sidesRead ||
    evidence.some(({ record }) => story.unsaved.has(record.id)) ||
    consulted.some((id) => story.reshaped.has(id));
  for (const [id, verdict] of story.verdicts) if (isOutdated(verdict)) story.stale.add(id);
  story.sidesRead = read;
  story.reshaped.clear();

  const grounds = { ...options.parameters.byMeaning, sidesRead };
  for (const id of story.stale) {
    if (story.members.has(id)) story.verdicts.set(id, judge(story, id, grounds, options));
    else story.verdicts.delete(id);
  }
}
