import type { Claim, Quote, WholeStory } from '../../../libs/events/index.ts';
import { changesLine, checkedLines, type Sides, sideNamer } from './checked.ts';
import { figureLines } from './figures.ts';
import { creditOf, quoteLines } from './quote.ts';
import { bold, dim } from './style.ts';

export interface ComparisonView {
  by?: Sides;
  /** Every claim with all its evidence, and not only those of `comparison`. */
  all?: boolean;
  /** The claims are those that the reader's languages lack. */
  missing?: boolean;
}

/** What a story's sides share, what only one reports, the figures that differ, and what all that rests on. */
export function renderComparison(story: WholeStory, reader: string, view: ComparisonView = {}): string {
  const sections = [
    ...claimSections(story, reader, view),
    figureLines(story.figures, reader),
    checkedLines(story, view.by ?? 'language'),
    changesLine(story),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

function claimSections(story: WholeStory, reader: string, { by = 'language', all, missing }: ComparisonView) {
  const name = sideNamer(by);
  const sections = partsOf(story, all === true).flatMap(([status, side, claims]) => {
    const heading = {
      shared: missing ? 'Shared by other languages' : 'Shared',
      only: `Only in ${name(side)}`,
      unsure: 'Unsure: no match was found, but there may be one',
    }[status];
    const lines = claims.flatMap((claim) => claimLines(claim, reader, name, all === true));
    return lines.length > 0 ? [[bold(heading), ...lines]] : [];
  });
  if (sections.length > 0) return sections;
  if (by === 'language' && story.languages.length < 2) {
    return [['All the articles are in one language, so there is nothing to compare.']];
  }
  return [
    [
      missing
        ? "Nothing is known to be missing from the reader's languages."
        : `No claim is known to be shared, or to be from one ${by} only.`,
    ],
  ];
}

/** The parts in order: the claims of `comparison` as ranked, then with `all` the others, the best attested first. */
function partsOf({ claims, comparison }: WholeStory, all: boolean): [Claim['status'], string, Claim[]][] {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const ranked = [comparison.shared, ...Object.values(comparison.only)]
    .flat()
    .flatMap((id) => byId.get(id) ?? []);
  const rest = all ? claims.toSorted((a, b) => b.evidence.length - a.evidence.length) : [];
  const listed = [...new Set([...ranked, ...rest])];
  const having = (status: Claim['status']) => listed.filter((claim) => claim.status === status);
  const only = having('only');
  return [
    ['shared', '', having('shared')],
    ...[...new Set(only.flatMap(sidesOf))].map((side): ['only', string, Claim[]] => [
      'only',
      side,
      only.filter((claim) => sidesOf(claim).includes(side)),
    ]),
    ['unsure', '', having('unsure')],
  ];
}

function sidesOf(claim: Claim): string[] {
  return claim.sides ?? claim.languages;
}

function claimLines(claim: Claim, reader: string, name: (side: string) => string, all: boolean): string[] {
  const notes = [
    claim.status === 'shared' && `in ${sidesOf(claim).map(name).join(', ')}`,
    claim.absentFrom.length > 0 && `not in ${claim.absentFrom.map(name).join(', ')}`,
    claim.onePublisher && "one publisher's own editions only",
  ].filter(Boolean);
  const quoted = (quote: Quote, bullet: string) => {
    const [line, ...original] = quoteLines(quote, reader);
    const indent = ' '.repeat(bullet.length);
    return [bullet + line, ...original.map((text) => indent + text), dim(indent + creditOf(quote))];
  };
  const [representative, ...others] = claim.evidence;
  return [
    ...(representative ? quoted(representative, '  • ') : []),
    ...(notes.length > 0 ? [dim(`    ${notes.join(' · ')}`)] : []),
    ...(all ? others.flatMap((quote) => quoted(quote, '    - ')) : []),
  ];
}
