import type { Claim, Quote, Story } from '../../events/index.ts';
import { basisInWords } from './basis.ts';

type Compared = Pick<Story, 'claims' | 'comparison' | 'languages'>;

export interface ClaimView extends Claim {
  /** The quote that stands for it: one in the reader's language, if it has one. */
  lead: Quote;
  /** The rest of its evidence. */
  others: Quote[];
  /** The story's languages that neither carry it nor are known to lack it. */
  unchecked: string[];
  /** Who lacks it, each with what that rests on: the reader's language, then all others together. */
  lacking: string[];
  /** Who has it and who lacks it, in words. */
  notes: string[];
  /** It is among the best, which fit the comparison's word budget. */
  isInBudget: boolean;
  /** Each of the readers' languages is known to lack it, or has no article. */
  isMissing: boolean;
}

/** The claims that are shared, that one side alone reports, or that are in doubt. */
export interface Column {
  status: Claim['status'];
  /** Whose they are, under `only`. */
  side?: string;
  heading: string;
  claims: ClaimView[];
}

const sidesOf = (claim: Claim) => claim.sides ?? claim.languages;
const budgetOf = ({ comparison: { shared, only } }: Compared) => [shared, ...Object.values(only)].flat();

/** Those in the word budget as they are ranked, and then the best attested. */
export function bestFirst(story: Compared): Claim[] {
  const places = new Map(budgetOf(story).map((id, place) => [id, place]));
  const placeOf = ({ id }: Claim) => places.get(id) ?? places.size;
  return story.claims.toSorted(
    (a, b) =>
      placeOf(a) - placeOf(b) ||
      sidesOf(b).length - sidesOf(a).length ||
      b.evidence.length - a.evidence.length,
  );
}

export function claimsOf(
  story: Compared,
  reader: string,
  readers: readonly string[],
  name: (side: string) => string,
): ClaimView[] {
  const budget = new Set(budgetOf(story));
  return bestFirst(story).flatMap((claim) => {
    const { id, status, evidence, languages, absentFrom, onePublisher } = claim;
    const lead = evidence.find(({ lang }) => lang === reader) ?? evidence[0];
    if (!lead) return [];
    const unchecked = story.languages.filter(
      (lang) => !languages.includes(lang) && !absentFrom.includes(lang),
    );
    const lacking = lackingOf(claim, reader, name);
    return {
      ...claim,
      // It may have been judged for readers of other languages.
      status: status === 'only' && !claim.sides && unchecked.includes(reader) ? 'unsure' : status,
      lead,
      others: evidence.filter((quote) => quote !== lead),
      unchecked,
      lacking,
      notes: [
        status === 'shared' ? `in ${sidesOf(claim).map(name).join(', ')}` : [],
        lacking.map((sides) => `not in ${sides}`),
        onePublisher ? "one publisher's own editions only" : [],
      ].flat(),
      isInBudget: budget.has(id),
      isMissing: readers.every((lang) => absentFrom.includes(lang) || !story.languages.includes(lang)),
    };
  });
}

function lackingOf(
  { absentFrom, basis, sides }: Claim,
  reader: string,
  name: (side: string) => string,
): string[] {
  const own = basis && !sides ? absentFrom.filter((lang) => lang === reader) : [];
  return [own, absentFrom.filter((side) => !own.includes(side))].flatMap((group) => {
    const read = basisInWords(basis, group);
    return group.length > 0 ? group.map(name).join(', ') + (read && ` (${read})`) : [];
  });
}

/** Every claim in its column. The side with the best claim comes first, and no column is empty. */
export function columnsOf(claims: readonly ClaimView[], name: (side: string) => string): Column[] {
  const having = (status: Claim['status']) => claims.filter((claim) => claim.status === status);
  const only = having('only');
  const columnOf = (side: string): Column => ({
    status: 'only',
    side,
    heading: `Only in ${name(side)}`,
    claims: only.filter((claim) => sidesOf(claim).includes(side)),
  });
  const columns: Column[] = [
    { status: 'shared', heading: 'Shared', claims: having('shared') },
    ...[...new Set(only.flatMap(sidesOf))].map(columnOf),
    {
      status: 'unsure',
      heading: 'Unsure: no match was found, but there may be one',
      claims: having('unsure'),
    },
  ];
  return columns.filter((column) => column.claims.length > 0);
}
