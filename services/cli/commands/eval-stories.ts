import type { Mistake, Score, Scores, StoryReport, Titled } from '../../../libs/lab/story-trials/index.ts';
import { tryStories, withVectors } from '../../../libs/lab/story-trials/index.ts';
import { modelOf } from '../../../libs/news/stories/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { loadParameters } from '../../monitor/index.ts';
import { readLabelled } from '../labelled.ts';
import { bold, dim } from '../render/style.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

export async function evalStories(
  session: Session,
  files: string[],
  options: { label: string; baselines: boolean },
) {
  const { settings, pause } = session;
  const model = modelOf(loadParameters(settings));
  for (const file of files) {
    const read = await readLabelled(session, file, options.label);
    if (!read.some(({ label }) => label !== undefined)) {
      if (read.length > 0) session.problem(`${file}: no article has a "${options.label}" to be scored by`);
      continue;
    }
    const articles = await withVectors(await session.openFittedEncoder(), read, pause);
    const report = await tryStories(articles, model, {
      ...settings.stories,
      withBaselines: options.baselines,
      pause,
    });
    await session.print({ file, ...report }, () => renderStoryScores(file, report));
  }
}

const LANGUAGE_PAIRS = 20;
const PARTS = 4;

const cells = ({ precision, recall, f1 }: Score) => [precision, recall, f1].map((value) => value.toFixed(3));

function renderStoryScores(file: string, report: StoryReport): string {
  const { articles, labelled, baselines, splits, mergers } = report;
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
