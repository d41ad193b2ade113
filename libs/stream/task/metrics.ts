import { Counter, type Registry } from 'prom-client';

/** What the tasks of one stage count, on either runtime. */
export function taskMetrics(registry: Registry, stage: string) {
  const counter = (name: string, help: string) => {
    const known = registry.getSingleMetric(name) as Counter | undefined;
    const own = (known ?? new Counter({ name, help, labelNames: ['stage'], registers: [registry] })).labels(
      stage,
    );
    own.inc(0);
    return own;
  };
  return {
    records: counter('crosswire_stage_records_total', 'Input records handled.'),
    errors: counter('crosswire_stage_errors_total', 'Steps that a handler ended by throwing.'),
    deadLetters: counter('crosswire_dead_letters_total', 'Records sent to dead-letters.'),
  };
}
