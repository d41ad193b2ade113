import { groupsOf } from '../../platform/collections/index.ts';
import { addScaled, dot } from '../../vectors/dense/index.ts';
import type { ComparedStory } from './compared-story.ts';
import { logit, oddsOf, probabilityOf } from './logistic.ts';
import type { Features, Matcher, SHARING_FEATURES } from './parameters.ts';
import { conflict, pairOdds, type Scorer } from './scorer.ts';
import type { Statement } from './statement.ts';

/** So many of a side's statements are tried as its quote, and so many in all as the representative. */
const MOST_TRIED = { quotes: 6, representatives: 6 };
/** What a representative that is no whole sentence, or leans on another, is worth beside one that stands alone. */
const POOR_QUOTE = 0.8;
/** A match that is less likely than this is not tried as a quote. */
export const LEAST_LIKELY = 0.1;

/** A claim's members, the fittest to be quoted first: in a reader's language, whole, and like the rest. */
export function fittestFirst(members: readonly Statement[], readers: readonly string[]): Statement[] {
  const centrality = centralityIn(members);
  return members.toSorted(
    (a, b) =>
      preferenceFor(a, readers) - preferenceFor(b, readers) ||
      Number(b.record.quotable) - Number(a.record.quotable) ||
      Number(a.record.hangs === true) - Number(b.record.hangs === true) ||
      (centrality.get(b) ?? -1) - (centrality.get(a) ?? -1) ||
      a.record.id - b.record.id,
  );
}

function preferenceFor({ origin: { lang } }: Statement, readers: readonly string[]): number {
  return readers.includes(lang) ? readers.indexOf(lang) : readers.length;
}

/** How similar each is to the rest. A text that is repeated counts once. */
function centralityIn(members: readonly Statement[]): Map<Statement, number> {
  const matched = members.filter(({ isMatched }) => isMatched);
  const unique = new Map(matched.map((member) => [member.record.text, member.vector]));
  const sum = new Float32Array(matched[0]?.vector.length ?? 0);
  for (const vector of unique.values()) addScaled(sum, vector, 1);
  // Rounded, so that of two the earlier leads, and not the one that rounding errors favour.
  return new Map(matched.map((member) => [member, Math.round(dot(member.vector, sum) * 1e4)]));
}

/**
 * For each side, the statements that might be quoted for a claim: its fittest members, and the best match of those
 * from full texts. That may be in another claim, as a sentence with two facts must be. Among headlines and teasers
 * such a match mostly has no more than the subject in common.
 */
export function candidatesFor(story: ComparedStory, members: readonly Statement[]): Statement[][] {
  const bySide = (statements: Statement[]) => groupsOf(statements, ({ side }) => side);
  const fittest = bySide(members.filter(({ isMatched }) => isMatched)).flatMap((own) =>
    own.slice(0, MOST_TRIED.quotes),
  );
  const matches = fittest
    .filter(({ kind }) => kind === 'fullText')
    .flatMap(({ record, side }) => record.matches?.filter((match) => match.side !== side) ?? [])
    .filter(({ probability }) => probability >= LEAST_LIKELY)
    .sort((a, b) => b.probability - a.probability)
    .flatMap(({ id }) => story.statements.get(id) ?? []);
  return bySide([...new Set([...fittest, ...bySide(matches).flatMap((own) => own.slice(0, 1))])]);
}

/** What tells whether a quote states what a representative does. */
export function sharingFeatures(
  representative: Statement,
  quote: Statement,
  scorer: Scorer,
): Features<typeof SHARING_FEATURES> {
  const both = [representative, quote];
  const odds = pairOdds(representative, quote, scorer);
  const abroad = both.flatMap(
    ({ record, side }) => record.matches?.filter((match) => match.side !== side) ?? [],
  );
  return {
    odds,
    lag: Math.max(0, logit(Math.max(0, ...abroad.map(({ probability }) => probability))) - odds),
    typicality: Math.min(...both.map(({ meaning }) => meaning?.typicality ?? 0)),
    doubt: Math.max(representative.doubt, quote.doubt),
  };
}

/** The likeliest quote of each other side, however unlikely. One with another value of a figure is none. */
export function secondingsOf(
  representative: Statement,
  candidates: readonly Statement[][],
  { pair, sharing }: Matcher,
) {
  const judge = sharing[representative.kind];
  return candidates.flatMap((own) =>
    own
      .filter(
        (quote) => quote.side !== representative.side && quote.isQuoted && !conflict(representative, quote),
      )
      .map((quote) => ({
        quote,
        probability: probabilityOf(oddsOf(judge, sharingFeatures(representative, quote, pair))),
      }))
      .sort((a, b) => b.probability - a.probability)
      .slice(0, 1),
  );
}

/** The fittest members in a reader's language, and the fittest of some other sides. */
export function representativesAmong(members: readonly Statement[], readers: readonly string[]): Statement[] {
  const matched = members.filter(({ isMatched }) => isMatched);
  const isRead = ({ origin }: Statement) => readers.includes(origin.lang);
  const foreign = groupsOf(
    matched.filter((one) => !isRead(one)),
    ({ side }) => side,
  ).flatMap((own) => own.slice(0, 2));
  return [matched.filter(isRead), foreign].flatMap((some) => some.slice(0, MOST_TRIED.representatives));
}

/**
 * The representative, then a quote from each other side that states what it does: each is held against the
 * representative itself, so that no chain of likenesses leads from one fact to another. It is in a reader's
 * language if any side seconds such a one, and is the one that most sides second.
 */
export function chooseQuotes(
  members: readonly Statement[],
  candidates: readonly Statement[][],
  { parameters, readers }: { parameters: Matcher; readers: readonly string[] },
): Statement[] {
  const choices = representativesAmong(members, readers).flatMap((representative) => {
    const { bar } = parameters.sharing[representative.kind];
    const seconded = secondingsOf(representative, candidates, parameters).filter(
      ({ probability }) => probability >= bar,
    );
    const quotes = [representative, ...seconded.map(({ quote }) => quote)];
    if (quotes.length < 2) return [];
    const worth = seconded.reduce((sum, { probability }) => sum + probability, 0);
    const { quotable, hangs } = representative.record;
    return {
      quotes,
      preference: preferenceFor(representative, readers),
      worth: worth * (quotable && !hangs ? 1 : POOR_QUOTE),
    };
  });
  const [best] = choices.sort((a, b) => a.preference - b.preference || b.worth - a.worth);
  return best?.quotes ?? members.slice(0, 1);
}
