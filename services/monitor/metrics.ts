import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Counter, type Registry } from 'prom-client';
import { metricsIn } from '../../libs/platform/telemetry/index.ts';
import { type StageStatus, taskMetrics } from '../../libs/stream/index.ts';
import type { Parts } from './health.ts';

/** The metrics of the process as a whole. They are measured when asked for. */
export function addMonitorMetrics(
  registry: Registry,
  parts: Parts,
  stages: readonly string[],
  folder: string,
): void {
  // A task would declare these only once it opens, which may be after a long wait for the model.
  for (const stage of stages) taskMetrics(registry, stage);

  const { gauge, measured } = metricsIn(registry);
  const byStage = (name: string, help: string, measure: (status: StageStatus) => number) =>
    gauge(name, help, ['stage'], async (made) => {
      const statuses = (await parts.running?.status()) ?? [];
      for (const stage of stages) {
        const status = statuses.find((candidate) => candidate.name === stage);
        made.set({ stage }, status ? measure(status) : 0);
      }
    });
  byStage('crosswire_stage_lag_records', 'Input records that wait for the stage.', ({ lag }) => lag);
  byStage('crosswire_stage_active', '1 while this process works on the stage.', ({ phase }) =>
    Number(phase === 'running'),
  );
  byStage('crosswire_stage_step_seconds', 'The age of the step under way.', ({ busySince }) =>
    busySince ? (Date.now() - busySince) / 1000 : 0,
  );

  measured(
    'crosswire_waiting_causes',
    'Causes that stages are waiting out, such as a full disk.',
    () => parts.patience?.problems().length ?? 0,
  );
  measured('crosswire_store_bytes', 'The size of the data folder.', () => folderSize(folder));
  measured('crosswire_memory_bytes', 'The resident memory of the process.', () => process.memoryUsage.rss());
  new Counter({
    name: 'crosswire_cpu_seconds_total',
    help: 'Processor time, on all threads.',
    registers: [registry],
    collect() {
      const { user, system } = process.cpuUsage();
      this.reset();
      this.inc((user + system) / 1e6);
    },
  });
}

/** Files come and go while they are counted. */
export function folderSize(path: string): number {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found?.size ?? 0;
  return readdirSync(path).reduce((sum, name) => sum + folderSize(join(path, name)), 0);
}
