import type { Figure } from '../../../libs/events/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { creditOf, renderQuote } from './quote.ts';
import { bold, counted, dim, toMinute, yellow } from './style.ts';

/** Each value of each figure, with the first report of it. */
export function figureLines(figures: readonly Figure[], reader: string): string[] {
  if (figures.length === 0) return [];
  return [bold('Figures that differ'), ...figures.flatMap((figure) => linesOf(figure, reader))];
}

function linesOf({ kind, unit, values }: Figure, reader: string): string[] {
  const numbers = values.map(({ value }) => value.toLocaleString('en'));
  const named =
    numbers.join(kind === 'revised' ? ', then ' : ' or ') + (unit ? ` (${forTerminal(unit)})` : '');
  return [
    `  • ${yellow(named)}: ${kind === 'revised' ? 'a later count' : 'the reports disagree'}`,
    ...values.flatMap(({ articles, reports: [first] }, index) => {
      if (!first) return [];
      const others = articles > 1 ? `, and ${counted(articles - 1, 'other article')}` : '';
      return [
        `    ${numbers[index]}: ${renderQuote(first, reader)}`,
        dim(`      ${toMinute(first.published)} UTC  ${creditOf(first)}${others}`),
      ];
    }),
  ];
}
