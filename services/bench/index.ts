import { availableParallelism, cpus } from 'node:os';
import * as accuracy from './accuracy.ts';
import { alerts } from './alerts.ts';
import { api } from './api.ts';
import { encoder } from './encoder.ts';
import { comparison, revisions } from './growing-story.ts';
import { cluster, days, months } from './growth.ts';
import type { Row, Rows } from './measure.ts';
import { openIndex } from './open-index.ts';
import { openStories } from './open-stories.ts';
import { peerSeconds } from './peer.ts';
import * as pipeline from './pipeline.ts';
import { polling } from './polling.ts';
import { reading } from './reading.ts';
import { type Job, type Rig, withRig } from './rig.ts';
import { type PassName, THROUGHPUT } from './settings.ts';
import { store } from './store.ts';
import { method } from './summaries.ts';
import { watches } from './watches.ts';

export type { Row } from './measure.ts';

const PASSES: Record<PassName, (rig: Rig) => Rows> = {
  ...pipeline,
  days,
  months,
  cluster,
  revisions,
  comparison,
  method,
  ...accuracy,
  'open-stories': openStories,
  'open-index': openIndex,
  store,
  encoder,
  api,
  alerts,
  watches,
  polling,
  reading,
};

/** Each pass has its rows under its name, or else in `throughput`. */
export interface Report extends Partial<Record<PassName, Row[]>> {
  machine: string;
  articles: number;
  throughput: Row[];
  peerSeconds?: number;
  rate: number;
  peakMemoryBytes: number;
}

/** Runs the passes in turn, each on a rig of its own, and then the peer's command. */
export async function runPasses(job: Job, passes: readonly PassName[], peer?: string): Promise<Report> {
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node.js ${process.versions.node}`;
  const { rows, rate, log } = job;
  const report: Report = {
    machine,
    articles: rows.length,
    throughput: [],
    rate,
    latency: [],
    peakMemoryBytes: 0,
  };
  for (const pass of passes) {
    log.info(`measuring: ${pass}`);
    const table = THROUGHPUT.some((name) => name === pass) ? 'throughput' : pass;
    for await (const row of withRig(job, PASSES[pass])) report[table] = [...(report[table] ?? []), row];
  }
  if (peer) {
    log.info('measuring: the peer');
    for await (const seconds of withRig(job, (rig) => peerSeconds(rig, peer))) report.peerSeconds = seconds;
  }
  return { ...report, peakMemoryBytes: process.resourceUsage().maxRSS * 1024 };
}
