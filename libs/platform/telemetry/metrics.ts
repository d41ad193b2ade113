import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

/** Each label, with the values that are known ahead. */
type Labels = Record<string, readonly string[]>;

function combinations(labels: Labels): Record<string, string>[] {
  return Object.entries(labels).reduce<Record<string, string>[]>(
    (found, [label, values]) => found.flatMap((some) => values.map((value) => ({ ...some, [label]: value }))),
    [{}],
  );
}

/** The means to declare metrics in a registry. A series that is known ahead starts at 0, so its first rise shows. */
export function metricsIn(registry: Registry) {
  const registers = [registry];

  function counter(name: string, help: string, labels: Labels = {}): Counter {
    const made = new Counter({ name, help, labelNames: Object.keys(labels), registers });
    for (const series of combinations(labels)) made.inc(series, 0);
    return made;
  }

  function histogram(name: string, help: string, buckets: number[], labelNames: string[] = []): Histogram {
    return new Histogram({ name, help, buckets, labelNames, registers });
  }

  /** `update` is called whenever the metrics are asked for. */
  function gauge(
    name: string,
    help: string,
    labelNames: string[] = [],
    update?: (gauge: Gauge) => void | Promise<void>,
  ): Gauge {
    const made: Gauge = new Gauge({ name, help, labelNames, registers, collect: () => update?.(made) });
    return made;
  }

  /** A gauge of one number, which is measured when it is asked for. */
  function measured(name: string, help: string, measure: () => number): void {
    gauge(name, help, [], (made) => made.set(measure()));
  }

  return { counter, histogram, gauge, measured };
}
