import { formatBytes } from '../../../libs/platform/settings/index.ts';
import type { BenchReport } from '../bench/report.ts';
import { counted } from './style.ts';
import { table } from './table.ts';

const NAMES: Record<string, string> = {
  clustering: 'up to clustering',
  pipeline: 'fully drained',
  sentences: 'encoding each sentence once',
  opening: 'that open a story',
  joining: 'that join one',
};

function throughputTable({ articles, throughput, peerSeconds }: BenchReport): string[] {
  const timed = (seconds: number) => [seconds.toFixed(1), (articles / seconds).toFixed(0)];
  const rows = throughput.map(({ what, seconds, cpuSeconds, storeBytes }) => [
    NAMES[what] ?? `${what} alone`,
    ...timed(seconds),
    ((cpuSeconds * 1000) / articles).toFixed(2),
    storeBytes ? formatBytes(storeBytes) : '',
    peerSeconds && storeBytes ? (peerSeconds / seconds).toFixed(2) : '',
  ]);
  if (peerSeconds) rows.push(['the peer', ...timed(peerSeconds), '', '', '1.00']);
  const header = [
    '',
    'seconds',
    'articles/s',
    'CPU ms an article',
    'store',
    peerSeconds ? 'times as fast' : '',
  ];
  return rows.length > 0 ? [table([header, ...rows])] : [];
}

function growth({ throughput }: BenchReport): string[] {
  const pipeline = throughput.find(({ what }) => what === 'pipeline');
  if (pipeline?.tenths?.length !== 9) return [];
  const ends = [...pipeline.tenths, pipeline.seconds];
  const each = ends.map((end, index) => (end - (ends[index - 1] ?? 0)).toFixed(1));
  return [`Seconds for each tenth of the articles: ${each.join(' ')}`];
}

function latencyTable({ latency, rate }: BenchReport): string[] {
  const rows = latency.map(({ what, articles, median, p95 }) => [
    NAMES[what] ?? what,
    String(articles),
    median.toFixed(2),
    p95.toFixed(2),
  ]);
  return rows.length > 0
    ? [table([[`arrival to summary at ${rate}/s`, 'articles', 'median s', '95% s'], ...rows])]
    : [];
}

export function renderBench(report: BenchReport): string {
  return [
    `${counted(report.articles, 'article')} on ${report.machine}`,
    ...throughputTable(report),
    ...growth(report),
    ...latencyTable(report),
    `Peak memory: ${formatBytes(report.peakMemoryBytes)}`,
  ].join('\n\n');
}
