import { groupsOf } from '../../platform/collections/index.ts';
import { addScaled, dot } from '../../vectors/dense/index.ts';
import type { ComparedStory } from './compared-story.ts';
import { logit, oddsOf, probabilityOf } from './logistic.ts';
import type { Matcher, Features, SHARING_FEATURES } from './parameters.ts';
import { conflict, pairOdds } from './scorer.ts';
import { spread } from './space.ts';
import type { Statement } from './statement.ts';

const T = (globalThis as any).T ?? {};
/** So many of a side's statements are tried as its quote, and so many in all as the representative. */
const MOST_TRIED = { quotes: T.quotes ?? 3, representatives: T.reps ?? 6 };
/** A quote is also held against this many other members. */
const OPINIONS = 6;
/** A match that is less likely than this is not tried as a quote. */
const LEAST_LIKELY = T.least ?? 0.1;

/** A statement, as its side's quote for what a representative says. */
export interface Seconding {
  quote: Statement;
  features: Features<typeof SHARING_FEATURES>;
  probability: number;
}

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
 * For each side, the statements that might be quoted for a claim: its fittest members, and the members' best
 * match. That may be in another claim, as a sentence with two facts must be.
 */
export function candidatesFor(story: ComparedStory, members: readonly Statement[]): Statement[][] {
  const bySide = (statements: Statement[]) => groupsOf(statements, ({ side }) => side);
  const fittest = bySide(members.filter(({ isMatched }) => isMatched)).flatMap((own) => own.slice(0, MOST_TRIED.quotes));
  const matches = fittest
    .flatMap(({ record, side }) => record.matches?.filter((match) => match.side !== side) ?? [])
    .filter(({ probability }) => probability >= LEAST_LIKELY)
    .sort((a, b) => b.probability - a.probability)
    .flatMap(({ id }) => story.statements.get(id) ?? []);
  return bySide([...new Set([...fittest, ...bySide(matches).flatMap((own) => own.slice(0, T.wit ?? 1))])]);
}

/** The likeliest quote of each other side, however unlikely. One with another value of a figure is none. */
export function secondingsOf(
  representative: Statement,
  candidates: readonly Statement[][],
  members: readonly Statement[],
  { pair, sharing }: Matcher,
): Seconding[] {
  const opinions = spread(members.filter(({ isMatched }) => isMatched), OPINIONS);
  const lag = (of: Statement, to: Statement, odds: number) =>
    Math.max(0, logit(of.matchOn(to.side)?.probability ?? 0) - odds);
  return candidates.flatMap((own) =>
    own
      .filter((quote) => quote.side !== representative.side && quote.isQuoted && !conflict(representative, quote))
      .map((quote): Seconding => {
        const odds = pairOdds(representative, quote, pair);
        const lags = [lag(representative, quote, odds), lag(quote, representative, odds)];
        const others = opinions.filter((one) => one !== quote && one !== representative);
        const support = others.reduce((sum, one) => sum + Math.min(pairOdds(one, quote, pair), pairOdds(one, representative, pair)), 0);
        const fullText = Number(representative.isOfFullText);
        const features = {
          odds,
          lesserLag: Math.min(...lags),
          greaterLag: Math.max(...lags),
          support: (support + odds) / (others.length + 1),
          together: Number(quote.record.claim === representative.record.claim),
          size: Math.log(members.length),
          fullText,
          fullOdds: fullText * odds,
          filler: Math.max(quote.record.filler ?? 0, representative.record.filler ?? 0),
          strayish: Math.max(quote.origin.strayChance ?? 0, representative.origin.strayChance ?? 0),
        };
        return { quote, features, probability: probabilityOf(oddsOf(sharing, features)) };
      })
      .sort((a, b) => b.probability - a.probability)
      .slice(0, 1),
  );
}

export function representativesAmong(candidates: readonly Statement[][], readers: readonly string[]): Statement[] {
  const ordered = candidates.map((own) => own.filter(({ isQuoted }) => isQuoted)).filter((own) => own.length > 0);
  const isRead = ([one]: Statement[]) => readers.includes(one?.origin.lang ?? '');
  return [...ordered.filter(isRead).flat().slice(0, MOST_TRIED.representatives), ...ordered.filter((own) => !isRead(own)).flatMap((own) => own.slice(0, T.oth ?? 1)).slice(0, MOST_TRIED.representatives)];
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
  const claim = members[0]?.record.claim;
  const choices = representativesAmong(candidates, readers).flatMap((representative) => {
    const bar = representative.barAmong(parameters.sharing.bars);
    const seconded = secondingsOf(representative, candidates, members, parameters).filter(
      ({ probability }) => probability >= bar,
    );
    const quotes = [representative, ...seconded.map(({ quote }) => quote)];
    if (quotes.length < 2 || !quotes.some(({ record }) => record.claim === claim)) return [];
    const worth = seconded.reduce((sum, { probability }) => sum + probability, 0);
    const { quotable, hangs } = representative.record;
    return { quotes, preference: preferenceFor(representative, readers), worth: worth * (quotable && !hangs ? 1 : T.weak ?? 0.6) * (representative.record.claim === claim ? 1 : T.out ?? 0.5) };
  });
  const [best] = choices.sort((a, b) => a.preference - b.preference || b.worth - a.worth);
  return best?.quotes ?? members.slice(0, 1);
}
