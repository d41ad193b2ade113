import { Counter, Gauge } from 'prom-client';
import type { Alert } from '../../libs/events/index.ts';
import type { Log, Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { AlerterSettings } from './settings.ts';

const OUTCOMES = ['delivered', 'failed', 'abandoned'] as const;

/** Tells logs, metrics and the health check what the alerter has committed. */
export class Reporter {
  readonly #log: Log;
  readonly #alerts: Counter<'rule' | 'on' | 'backfill'>;
  readonly #deliveries: Counter<'destination' | 'outcome'>;
  readonly #waiting: Gauge<'destination'>;
  readonly #up: Gauge<'destination'>;
  readonly #destinations: string[];
  readonly #failing = new Map<string, string>();

  constructor({ alerts, destinations }: AlerterSettings, { log, metrics }: Telemetry) {
    const registers = [metrics];
    const labelNames = ['destination'] as const;
    this.#log = log;
    this.#destinations = Object.keys(destinations);
    this.#alerts = new Counter({
      name: 'crosswire_alerts_total',
      help: 'Alerts that fired, by rule.',
      labelNames: ['rule', 'on', 'backfill'],
      registers,
    });
    this.#deliveries = new Counter({
      name: 'crosswire_deliveries_total',
      help: 'Attempts to deliver an alert, and alerts that were given up on.',
      labelNames: ['destination', 'outcome'],
      registers,
    });
    this.#waiting = new Gauge({
      name: 'crosswire_deliveries_waiting',
      help: 'Alerts in the outbox.',
      labelNames,
      registers,
    });
    this.#up = new Gauge({
      name: 'crosswire_destination_up',
      help: '0 while the last attempt to deliver to it has failed.',
      labelNames,
      registers,
    });
    for (const { name: rule, on } of alerts) {
      for (const backfill of ['true', 'false']) this.#alerts.inc({ rule, on, backfill }, 0);
    }
    for (const destination of this.#destinations) {
      for (const outcome of OUTCOMES) this.#deliveries.inc({ destination, outcome }, 0);
      this.#up.set({ destination }, 1);
    }
    this.resumed(new Map());
  }

  /** A line for each destination whose last delivery failed. */
  problems(): string[] {
    return [...this.#failing].map(
      ([destination, cause]) => `alerts are not reaching ${destination}: ${cause}`,
    );
  }

  fired({ rule, on, backfill }: Alert): void {
    this.#alerts.inc({ rule, on, backfill: String(backfill) });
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

  gaveUp(destination: string, count: number): void {
    this.#deliveries.inc({ destination, outcome: 'abandoned' }, count);
    this.#waiting.dec({ destination }, count);
    if (!this.#destinations.includes(destination)) this.#failing.delete(destination);
  }
}
