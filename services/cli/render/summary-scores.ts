import type { RougeMetric } from '../../../libs/lab/rouge/index.ts';
import { entrantKey, type Gain, type Rank, type Score } from '../../../libs/lab/summary-trials/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { bold } from './style.ts';
import { table } from './table.ts';

export interface SummaryScores {
  metric: RougeMetric;
  scores: readonly Score[];
  ranks: readonly Rank[];
  gains: readonly Gain[];
}

const figure = (value: number | null | undefined) => value?.toFixed(4) ?? '-';

function renderRanking({ metric, scores, ranks }: SummaryScores): string {
  const shown = scores.filter((score) => score.metric === metric);
  const languages = [...new Set(shown.map(({ lang }) => lang))].sort();
  const rows = ranks.map((rank) => {
    const own = shown.filter((score) => entrantKey(score) === entrantKey(rank));
    const recalls = languages.map((lang) => own.find((score) => score.lang === lang)?.recall);
    // A mean over fewer languages could not be compared with the others.
    const isComplete = own.length === languages.length;
    const mean = isComplete ? own.reduce((sum, { recall }) => sum + recall, 0) / own.length : undefined;
    return [forTerminal(rank.method), rank.setup ?? '-', ...[...recalls, mean].map(figure), `${rank.points}`];
  });
  return `${bold(`${metric} recall`)}\n${table([['method', 'set-up', ...languages, 'mean', 'Borda'], ...rows])}`;
}

function renderGains({ gains }: SummaryScores): string {
  const rows = gains.map(({ method, setup, against, gain, standardError }) => [
    method,
    `${setup} against ${against}`,
    (gain < 0 ? '' : '+') + figure(gain),
    figure(standardError),
  ]);
  return `${bold('What foreign articles add')}\n${table([['method', 'set-ups', 'gain', 'standard error'], ...rows])}`;
}

export function renderSummaryScores(results: SummaryScores): string {
  return [renderRanking(results), ...(results.gains.length > 0 ? [renderGains(results)] : [])].join('\n\n');
}
