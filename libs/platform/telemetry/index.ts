import { Registry } from 'prom-client';
import { createLog, type Log } from './log.ts';

export { createLog, LOG_LEVELS, type Log } from './log.ts';
export { metricsIn } from './metrics.ts';
export { forTerminal, jsonForTerminal } from './terminal.ts';

/** Long work calls this between its steps, with the share that is done if it knows. It throws to stop the work. */
export type Pause = (step: string, share?: number) => Promise<void>;

/** Where a running part reports. Metrics are named `crosswire_*`, and their labels are bounded. */
export interface Telemetry {
  log: Log;
  metrics: Registry;
}

/** Telemetry that prints nothing, with a registry of its own. */
export function silentTelemetry(): Telemetry {
  return { log: createLog({ level: 'silent', format: 'json', write() {} }), metrics: new Registry() };
}
