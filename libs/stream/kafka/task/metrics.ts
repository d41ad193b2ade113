import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

/** What one stage counts on Kafka, beside what it counts on either runtime. */
export function kafkaMetrics(registry: Registry, stage: string) {
  const about = (name: string, help: string) => ({
    name,
    help,
    labelNames: ['stage'],
    registers: [registry],
  });
  const known = <M>(name: string) => registry.getSingleMetric(name) as M | undefined;
  const counter = (name: string, help: string) => {
    const child = (known<Counter>(name) ?? new Counter(about(name, help))).labels(stage);
    child.inc(0);
    return child;
  };
  const gauge = (name: string, help: string) => {
    const child = (known<Gauge>(name) ?? new Gauge(about(name, help))).labels(stage);
    child.set(0);
    return child;
  };
  const histogram = (name: string, help: string) => {
    const metric = known<Histogram>(name) ?? new Histogram(about(name, help));
    metric.zero({ stage });
    return metric.labels(stage);
  };
  return {
    tasks: gauge('crosswire_kafka_tasks', 'Tasks that this process owns.'),
    rebalances: counter('crosswire_kafka_rebalances_total', 'Times that this process gained or lost tasks.'),
    restarts: counter(
      'crosswire_kafka_task_restarts_total',
      'Tasks opened anew after a broker error or a fencing.',
    ),
    restored: counter(
      'crosswire_kafka_restored_records_total',
      'Changelog records read into the local cache.',
    ),
    skipped: counter('crosswire_kafka_skipped_offsets_total', 'Input offsets that retention removed unread.'),
    commitSeconds: histogram('crosswire_kafka_commit_seconds', 'How long a commit takes.'),
  };
}

export type KafkaMetrics = ReturnType<typeof kafkaMetrics>;
