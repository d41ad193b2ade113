import { availableParallelism, cpus } from 'node:os';
import type { Article } from '../../../libs/events/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { articlesIn } from '../archives.ts';
import { renderBench } from '../render/bench.ts';
import type { Session } from '../session.ts';
import { latency } from './latency.ts';
import { timePeer } from './peer.ts';
import type { BenchReport } from './report.ts';
import { type Rig, withRig } from './rig.ts';
import { inTurn, STAGES, sentencesOnce, type Throughput, together } from './throughput.ts';

export type Pass = 'clustering' | 'pipeline' | 'stages' | 'sentences' | 'latency';

export interface BenchOptions {
  passes: Pass[];
  limit?: number;
  rate: number;
  peer?: string;
}

const THROUGHPUT: Record<
  Exclude<Pass, 'latency'>,
  (rig: Rig, articles: Article[]) => Promise<Throughput[]>
> = {
  clustering: (rig, articles) => together(rig, articles, 'clustering', ['embed', 'cluster']),
  pipeline: (rig, articles) => together(rig, articles, 'pipeline', STAGES),
  stages: inTurn,
  sentences: sentencesOnce,
};

/** Measures the pipeline on the articles. Each pass has a store and an encoder of its own, and leaves out start-up. */
export async function bench(
  session: Session,
  files: string[],
  { passes, limit, rate, peer }: BenchOptions,
): Promise<void> {
  if (session.isOnKafka) throw new UsageError('bench measures the embedded runtime; on Kafka, time a replay');
  const articles: Article[] = [];
  for await (const { article } of articlesIn(session, files)) if (articles.push(article) === limit) break;
  if (articles.length === 0) return;
  // This is where a download shows its progress.
  await (await session.openFittedEncoder()).close();

  const report: BenchReport = {
    machine: `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node.js ${process.versions.node}`,
    articles: articles.length,
    throughput: [],
    rate,
    latency: [],
    peakMemoryBytes: 0,
  };
  for (const pass of passes) {
    session.telemetry.log.info(`measuring: ${pass}`);
    if (pass === 'latency')
      report.latency = await withRig(session, (rig) => latency(rig, articles, rate, session.ending));
    else report.throughput.push(...(await withRig(session, (rig) => THROUGHPUT[pass](rig, articles))));
  }
  if (peer) {
    session.telemetry.log.info('measuring: the peer');
    report.peerSeconds = await timePeer(peer, articles, session.ending);
  }
  report.peakMemoryBytes = process.resourceUsage().maxRSS * 1024;
  await session.print(report, () => renderBench(report));
}
