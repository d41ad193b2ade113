import type { Claim, Quote } from '../../events/index.ts';
import { isAbsent, neighbourOf } from './absence.ts';
import type { ComparerOptions } from './article.ts';
import type { Checked } from './basis.ts';
import { inOrder } from './clustering.ts';
import type { ComparedStory, Verdict } from './compared-story.ts';
import { standingOf } from './ranking.ts';
import { conflict, pairOdds } from './scorer.ts';
import { candidatesFor, chooseQuotes, fittestFirst } from './sharing.ts';
import type { Statement } from './statement.ts';

/** Keeps the record of a claim that hundreds of articles make well within what a broker takes. */
const MOST_QUOTES = 100;

const distinct = (values: string[]) => [...new Set(values)].sort();

export function quoteOf({ record, origin: { lang, id, source, url } }: Statement): Quote {
  return { text: record.text, lang, articleId: id, source, url };
}

/** A claim is `shared` if a second side has a quote for it, and `only` if no other side is likely to state it. */
function judge(story: ComparedStory, id: string, checked: Checked, options: ComparerOptions): Verdict {
  const { pair, absence } = options.parameters.byMeaning;
  const members = fittestFirst(inOrder(story.members.get(id) ?? []), options.readers);
  const candidates = candidatesFor(story, members);
  const firsts = chooseQuotes(members, candidates, {
    parameters: options.parameters.byMeaning,
    readers: options.readers,
  });
  const representative = firsts[0] as Statement;
  const sides = distinct(firsts.map(({ side }) => side));
  const seconds = (member: Statement) =>
    sides.includes(member.side) &&
    member.isMatched &&
    representative.isMatched &&
    !conflict(member, representative) &&
    pairOdds(member, representative, pair) > 0;
  const evidence = [...new Set([...firsts, ...members.filter(seconds)])];

  const stating = [...new Set([...evidence, ...members])];
  const isAbsentFrom = (some: string[]) => isAbsent(story, stating, some, checked, absence);
  const others = checked.sides.filter((side) => !sides.includes(side));
  // A side that cannot show a claim to be absent can still put that in doubt.
  const rivals = checked.sizes.flatMap(([side]) => (sides.includes(side) ? [] : side));
  const isShared = sides.length > 1;
  const isOnly = !isShared && checked.readers && others.length > 0 && isAbsentFrom(rivals);

  const publishers = new Set(evidence.map(({ origin }) => origin.publisher)).size;
  const quoted = evidence.slice(0, Math.max(sides.length, options.mostQuotes ?? MOST_QUOTES));
  const claim: Claim = {
    id,
    status: isShared ? 'shared' : isOnly ? 'only' : 'unsure',
    languages: distinct(evidence.map(({ origin }) => origin.lang)),
    ...(options.by && options.by !== 'language' && { sides }),
    absentFrom: isOnly ? others : others.filter((side) => isShared && isAbsentFrom([side])),
    ...(isShared && publishers === 1 && { onePublisher: true }),
    evidence: quoted.map(quoteOf),
  };
  const position = members.reduce((least, { record }) => Math.min(least, record.position), Infinity);
  return {
    claim,
    representative,
    evidence,
    consulted: [...candidates.flat(), ...stating.flatMap((one) => neighbourOf(story, one) ?? [])],
    terms: story.vocabulary.termsOf(representative),
    standing: standingOf(representative, publishers, position),
  };
}

/** Judges anew each claim for which something that its verdict rests on has changed, and marks it stale. */
export function judgeAll(story: ComparedStory, checked: Checked, options: ComparerOptions): void {
  const grounds = JSON.stringify(checked);
  if (grounds !== story.checked) for (const id of story.verdicts.keys()) story.stale.add(id);
  story.checked = grounds;
  for (const id of story.stale)
    story.setVerdict(id, story.members.has(id) ? judge(story, id, checked, options) : undefined);
}
