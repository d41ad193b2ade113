import { counted } from '../../../libs/platform/display/index.ts';
import { formatBytes } from '../../../libs/platform/settings/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import type { Report, Row } from '../../bench/index.ts';
import { table } from './table.ts';

/** What rows and figures are called, where their own names will not do. */
const NAMES: Record<string, string> = {
  clustering: 'up to clustering',
  pipeline: 'fully drained',
  sentences: 'encoding each sentence once',
  opening: 'that open a story',
  joining: 'that join one',
  median: 'median s',
  p95: '95% s',
  articlesASecond: 'articles/s',
  cpuMsEach: 'CPU ms an article',
  bCubedF1: 'B-cubed F1',
};

const DECIMALS: Record<string, number> = { seconds: 1, bCubedF1: 3, medianCosine: 4, leastCosine: 4 };

const spaced = (name: string) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
const heading = (figure: string) =>
  NAMES[figure] ?? spaced(figure.replace('Bytes', '')).replace('cpu', 'CPU');
const figuresOf = (row: Row) => Object.keys(row).filter((name) => name !== 'what' && row[name] !== undefined);

function column(figure: string, rows: readonly Row[]): string[] {
  const values = rows.map((row) => (Number.isNaN(row[figure]) ? '' : (row[figure] ?? '')));
  const decimals = DECIMALS[figure] ?? (values.every((value) => Number.isInteger(Number(value))) ? 0 : 2);
  return values.map((value) => {
    if (typeof value !== 'number') return forTerminal(`${value}`);
    return figure.endsWith('Bytes') ? formatBytes(value) : value.toFixed(decimals);
  });
}

/** Rows stand in one table for as long as they begin with the same figure. */
function tables(title: string, rows: readonly Row[]): string[] {
  const [first] = rows;
  if (!first) return [];
  const end = rows.findIndex((row) => figuresOf(row)[0] !== figuresOf(first)[0]);
  const own = end < 0 ? rows : rows.slice(0, end);
  const figures = [...new Set(own.flatMap(figuresOf))];
  const columns = figures.map((figure) => column(figure, own));
  const body = own.map(({ what }, at) => [
    NAMES[what] ?? forTerminal(what),
    ...columns.map((cells) => cells[at] ?? ''),
  ]);
  return [table([[title, ...figures.map(heading)], ...body]), ...tables('', rows.slice(own.length))];
}

function throughputRows({ articles, throughput, peerSeconds }: Report): Row[] {
  const timed = (seconds: number) => ({ seconds, articlesASecond: Math.round(articles / seconds) });
  const rows: Row[] = throughput.map(({ what, seconds, cpuSeconds, storeBytes }) => ({
    what: what in NAMES ? what : `${what} alone`,
    ...timed(Number(seconds)),
    cpuMsEach: (Number(cpuSeconds) * 1000) / articles,
    storeBytes,
    timesAsFast: peerSeconds && storeBytes && peerSeconds / Number(seconds),
  }));
  return peerSeconds ? [...rows, { what: 'the peer', ...timed(peerSeconds), timesAsFast: 1 }] : rows;
}

function tenths({ throughput }: Report): string[] {
  const pipeline = throughput.find(({ what }) => what === 'pipeline');
  if (!Array.isArray(pipeline?.tenths) || pipeline.tenths.length < 9) return [];
  const ends = [...pipeline.tenths, Number(pipeline.seconds)];
  const each = ends.map((end, index) => (end - (ends[index - 1] ?? 0)).toFixed(1));
  return [`Seconds for each tenth of the articles: ${each.join(' ')}`];
}

export function renderBench(report: Report): string {
  const { machine, articles, throughput, peerSeconds, rate, peakMemoryBytes, ...passes } = report;
  return [
    articles > 0 ? `${counted(articles, 'article')} on ${machine}` : `On ${machine}`,
    ...tables('', throughputRows(report)),
    ...tenths(report),
    ...Object.entries(passes).flatMap(([pass, rows]) =>
      tables(pass === 'latency' ? `arrival to summary at ${rate}/s` : pass, rows),
    ),
    `Peak memory: ${formatBytes(peakMemoryBytes)}`,
  ].join('\n\n');
}
