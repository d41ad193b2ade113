import { Registry } from 'prom-client';
import { createLog, type Log } from './log.ts';

/** Where a running part reports. Metrics are named `crosswire_*`, and their labels are bounded. */
export interface Telemetry {
  log: Log;
  metrics: Registry;
}

/** Telemetry that prints nothing, with a registry of its own. */
export function silentTelemetry(): Telemetry {
  return { log: createLog({ level: 'silent', format: 'json', write() {} }), metrics: new Registry() };
}
