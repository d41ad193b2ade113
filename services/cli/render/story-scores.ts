import type { Mistake, Placed, Score, Scores } from '../../../libs/lab/story-trials/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { bold, counted, dim } from './style.ts';
import { table } from './table.ts';

const LANGUAGE_PAIRS = 20;
const PARTS = 4;

type Titled = Placed & { id: string; title: string };

export interface StoryReport extends Scores {
  file: string;
  articles: number;
  labelled: number;
  baselines: Record<string, Scores>;
  splits: Mistake<Titled>[];
  mergers: Mistake<Titled>[];
}

const cells = ({ precision, recall, f1 }: Score) => [precision, recall, f1].map((value) => value.toFixed(3));

export function renderStoryScores(report: StoryReport): string {
  const { file, articles, labelled, baselines, splits, mergers } = report;
  const methods = Object.entries({ crosswire: report, ...baselines }).map(([name, scores]) => [
    name,
    ...[scores.bCubed, scores.withinLanguages, scores.acrossLanguages].flatMap(cells),
  ]);
  const sections = [
    `${bold(forTerminal(file))}: ${counted(articles, 'article')}, ${labelled.toLocaleString('en')} labelled`,
    table([
      ['method', 'B³ P', 'R', 'F1', 'pairs within P', 'R', 'F1', 'pairs across P', 'R', 'F1'],
      ...methods,
    ]),
    languagePairs(report),
    mistakes('Worst splits', splits),
    mistakes('Worst mergers', mergers),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function languagePairs({ byLanguagePair }: Scores): string {
  const rows = Object.entries(byLanguagePair)
    .filter(([, { pairs }]) => pairs > 0)
    .sort(([, a], [, b]) => b.pairs - a.pairs)
    .map(([name, score]) => [name, String(score.pairs), ...cells(score)]);
  if (rows.length === 0) return '';
  const more =
    rows.length > LANGUAGE_PAIRS ? dim(`\nand ${rows.length - LANGUAGE_PAIRS} more, with --json`) : '';
  return table([['languages', 'true pairs', 'P', 'R', 'F1'], ...rows.slice(0, LANGUAGE_PAIRS)]) + more;
}

function mistakes(heading: string, worst: readonly Mistake<Titled>[]): string {
  if (worst.length === 0) return '';
  const lines = worst.flatMap(({ pairs, parts }) => [
    `  ${counted(pairs, 'wrong pair')}, ${counted(parts.length, 'part')}`,
    ...parts.slice(0, PARTS).map((part) => {
      const { label, lang, title } = part[0] as Titled;
      return `  ${String(part.length).padStart(4)}  ${dim(forTerminal(`${label} [${lang}]`))} ${forTerminal(title)}`;
    }),
  ]);
  return [bold(heading), ...lines].join('\n');
}
