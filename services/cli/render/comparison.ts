import type { Figure, Quote, WholeStory } from '../../../libs/events/index.ts';
import {
  type Checked,
  type ClaimView,
  type Column,
  languageName,
  type ViewOptions,
  viewOf,
} from '../../../libs/news/view/index.ts';
import { counted, numeral, toMinute } from '../../../libs/platform/display/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { creditOf, isolate, quoteLines } from './quote.ts';
import { bold, dim, yellow } from './style.ts';

interface Options extends Pick<ViewOptions, 'by'> {
  /** Every claim with all its evidence, and not only those in the word budget. */
  all?: boolean;
  /** The claims are those that the reader's languages lack. */
  missing?: boolean;
}

/** What a story's sides share, what only one reports, the figures that differ, and what all that rests on. */
export function renderComparison(story: WholeStory, reader: string, options: Options = {}): string {
  const { columns, figures, checked } = viewOf(story, reader, { by: options.by, escapeName: isolate });
  const claims = columns.flatMap((column) => columnSection(column, reader, options));
  return [
    ...(claims.length > 0 ? claims : [whyNoClaims(story, options)]),
    ...section(
      'Figures that differ',
      figures.flatMap((figure) => figureLines(figure, reader)),
    ),
    ...section('What was checked', checked.flatMap(checkedLines)),
    ...changesLine(story),
  ].join('\n\n');
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [[bold(heading), ...lines].join('\n')] : [];
}

function columnSection({ status, heading, claims }: Column, reader: string, { all, missing }: Options) {
  return section(
    missing && status === 'shared' ? 'Shared by other languages' : heading,
    claims.flatMap((claim) => (all || claim.isInBudget ? claimLines(claim, reader, all) : [])),
  );
}

function whyNoClaims({ languages }: WholeStory, { by = 'language', missing }: Options): string {
  if (by === 'language' && languages.length < 2)
    return 'All the articles are in one language, so there is nothing to compare.';
  return missing
    ? "Nothing is known to be missing from the reader's languages."
    : `No claim is known to be shared, or to be from one ${by} only.`;
}

function claimLines({ lead, notes, others }: ClaimView, reader: string, all?: boolean): string[] {
  const quoted = (quote: Quote, bullet: string) => {
    const [line, ...original] = quoteLines(quote, reader);
    const indent = ' '.repeat(bullet.length);
    return [bullet + line, ...original.map((text) => indent + text), dim(indent + creditOf(quote))];
  };
  return [
    ...quoted(lead, '  • '),
    ...(notes.length > 0 ? [dim(`    ${notes.join(' · ')}`)] : []),
    ...(all ? others.flatMap((quote) => quoted(quote, '    - ')) : []),
  ];
}

/** Each value, with the first report of it. */
function figureLines({ kind, unit, values }: Figure, reader: string): string[] {
  const numbers = values.map(({ value }) => numeral(value)).join(kind === 'revised' ? ', then ' : ' or ');
  const named = numbers + (unit ? ` (${forTerminal(unit)})` : '');
  return [
    `  • ${yellow(named)}: ${kind === 'revised' ? 'a later count' : 'the reports disagree'}`,
    ...values.flatMap(({ value, articles, reports: [first] }) => {
      if (!first) return [];
      const [line, ...original] = quoteLines(first, reader);
      const others = articles > 1 ? `, and ${counted(articles - 1, 'other article')}` : '';
      return [
        `    ${numeral(value)}: ${line}`,
        ...original.map((text) => `      ${text}`),
        dim(`      ${toMinute(first.published)} UTC  ${creditOf(first)}${others}`),
      ];
    }),
  ];
}

function checkedLines({ name, facts, feedsDown }: Checked): string[] {
  const down = `    feeds that were down: ${feedsDown.map(isolate).join(', ')}`;
  return [`  ${name}: ${dim(facts)}`, ...(feedsDown.length > 0 ? [yellow(down)] : [])];
}

/** What the latest revision changed in the comparison, if anything. */
function changesLine({ revision, changes }: WholeStory): string[] {
  const names = (languages: string[]) => isolate([...new Set(languages)].map(languageName).join(', '));
  const { languagesJoined, claimsAdded, claimsConfirmed, figuresRevised } = changes;
  const confirming = claimsConfirmed.flatMap(({ languages }) => languages);
  const notes = [
    languagesJoined.length > 0 && `${names(languagesJoined)} joined`,
    claimsAdded.length > 0 && `${counted(claimsAdded.length, 'claim')} added`,
    confirming.length > 0 && `${counted(claimsConfirmed.length, 'claim')} confirmed in ${names(confirming)}`,
    figuresRevised.length > 0 && `${counted(figuresRevised.length, 'figure')} revised`,
  ].filter(Boolean);
  return revision > 1 && notes.length > 0 ? [`${bold(`In revision ${revision}`)}: ${notes.join('; ')}`] : [];
}
