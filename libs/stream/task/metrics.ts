import { Counter, type Registry } from 'prom-client';

function counter(registry: Registry, name: string, help: string): Counter {
  const known = registry.getSingleMetric(name) as Counter | undefined;
  return known ?? new Counter({ name, help, labelNames: ['stage'], registers: [registry] });
}

/** What the tasks of one stage count, on either runtime. */
export function taskMetrics(registry: Registry, stage: string) {
  const metrics = {
    records: counter(registry, 'crosswire_stage_records_total', 'Input records handled.').labels(stage),
    errors: counter(
      registry,
      'crosswire_stage_errors_total',
      'Steps that a handler ended by throwing.',
    ).labels(stage),
    deadLetters: counter(registry, 'crosswire_dead_letters_total', 'Records sent to dead-letters.').labels(
      stage,
    ),
  };
  for (const metric of Object.values(metrics)) metric.inc(0);
  return metrics;
}
