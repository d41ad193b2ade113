export { createLog, LOG_LEVELS, type Log } from './log.ts';
export { silentTelemetry, type Telemetry } from './telemetry.ts';
export { forTerminal, jsonForTerminal } from './terminal.ts';
