import { type Logger, pino } from 'pino';
import { forTerminal } from './terminal.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** A person sees the message alone, so it must be whole without the fields beside it. */
export type Log = Pick<Logger, 'debug' | 'info' | 'warn' | 'error'>;

export interface LogOptions {
  level: (typeof LOG_LEVELS)[number];
  format: 'text' | 'json';
  write(line: string): void;
}

const PREFIXES: Record<string, string> = { warn: 'warning: ', error: 'error: ' };

function asText(line: string): string {
  const { level, msg = '' } = JSON.parse(line) as { level: string; msg?: string };
  return `${PREFIXES[level] ?? ''}${forTerminal(msg)}\n`;
}

export function createLog({ level, format, write }: LogOptions): Log {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (line) => write(format === 'text' ? asText(line) : `${forTerminal(line.trimEnd())}\n`) },
  );
}
