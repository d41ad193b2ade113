import type { Counter, Gauge } from 'prom-client';
import type { Alert } from '../../libs/events/index.ts';
import { type Log, metricsIn, type Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { AlerterSettings } from './settings.ts';

const MOST_WATCH_PROBLEMS = 5;
/** Watches come and go by the thousand, so they share a series. */
const ANY_WATCH = '(watch)';

/** Tells logs, metrics and the health check what the alerter has committed. */
export class Reporter {
  readonly #log: Log;
  readonly #alerts: Counter;
  readonly #deliveries: Counter;
  readonly #waiting: Gauge;
  readonly #up: Gauge;
  readonly #destinations: string[];
  readonly #watches = new Map<string, string>();
  readonly #failing = new Map<string, string>();

  constructor({ alerts, destinations }: AlerterSettings, { log, metrics }: Telemetry) {
    const { counter, gauge } = metricsIn(metrics);
    this.#log = log;
    this.#destinations = Object.keys(destinations);
    this.#alerts = counter('crosswire_alerts_total', 'Alerts that fired, by rule.', {
      rule: [],
      on: [],
      backfill: [],
    });
    this.#deliveries = counter(
      'crosswire_deliveries_total',
      'Attempts to deliver an alert, and alerts that were given up on.',
      { destination: this.#destinations, outcome: ['delivered', 'failed', 'abandoned'] },
    );
    this.#waiting = gauge('crosswire_deliveries_waiting', 'Alerts in the outbox.', ['destination']);
    this.#up = gauge('crosswire_destination_up', '0 while the last attempt to deliver to it has failed.', [
      'destination',
    ]);
    for (const { name: rule, on } of [...alerts, { name: ANY_WATCH, on: 'new-story' }]) {
      for (const backfill of ['true', 'false']) this.#alerts.inc({ rule, on, backfill }, 0);
    }
    for (const destination of this.#destinations) this.#up.set({ destination }, 1);
    this.resumed(new Map());
  }

  /** A line for each destination whose last delivery failed, and for each watch that is amiss. */
  problems(): string[] {
    const failing = [...this.#failing].map(
      ([destination, cause]) => `alerts are not reaching ${destination}: ${cause}`,
    );
    const watches = [...this.#watches.values()];
    const more = watches.length - MOST_WATCH_PROBLEMS;
    return [
      ...failing,
      ...watches.slice(0, MOST_WATCH_PROBLEMS),
      ...(more > 0 ? [`${more} more watches are amiss, as the log says`] : []),
    ];
  }

  watched(key: string, problem: string | undefined): void {
    if (problem === undefined) this.#watches.delete(key);
    else if (problem !== this.#watches.get(key)) {
      this.#log.warn(problem);
      this.#watches.set(key, problem);
    }
  }

  fired({ rule, watch, on, backfill }: Alert): void {
    this.#alerts.inc({ rule: watch ? ANY_WATCH : rule, on, backfill: String(backfill) });
  }

  /** The outbox was opened, with so many alerts for each destination. */
  resumed(waiting: ReadonlyMap<string, number>): void {
    this.#waiting.reset();
    for (const destination of this.#destinations) this.#waiting.set({ destination }, 0);
    for (const [destination, count] of waiting) this.queued(destination, count);
  }

  queued(destination: string, count: number): void {
    this.#waiting.inc({ destination }, count);
  }

  delivered(destination: string, count: number): void {
    this.#deliveries.inc({ destination, outcome: 'delivered' });
    this.#waiting.dec({ destination }, count);
    this.#up.set({ destination }, 1);
    if (this.#failing.delete(destination))
      this.#log.info({ destination }, `alerts reach ${destination} again`);
  }

  failed(destination: string, cause: string): void {
    this.#deliveries.inc({ destination, outcome: 'failed' });
    this.#up.set({ destination }, 0);
    if (!this.#failing.has(destination)) {
      this.#log.warn(
        { destination },
        `alerts are not reaching ${destination}, and will be tried again: ${cause}`,
      );
    }
    this.#failing.set(destination, cause);
  }

  /** It said that it is gone, and gets no more posts. */
  paused(destination: string, cause: string): void {
    const why = `${cause}. It is paused, and its alerts are kept for the next start`;
    this.#log.warn({ destination }, `alerts are not reaching ${destination}: ${why}`);
    this.#failing.set(destination, why);
    this.failed(destination, why);
  }

  gaveUp(destination: string, count: number): void {
    this.#deliveries.inc({ destination, outcome: 'abandoned' }, count);
    this.#waiting.dec({ destination }, count);
    if (!this.#destinations.includes(destination)) this.#failing.delete(destination);
  }
}
