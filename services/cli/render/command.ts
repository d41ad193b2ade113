import { DEFAULT_DATA } from '../../monitor/config/index.ts';
import type { Session } from '../session.ts';

/** A command to suggest, in the form in which the user started this one. */
export function commandLine(words: string): string {
  // PowerShell drops a bare `--`, and every shell on Windows takes this form.
  const start = process.platform === 'win32' ? 'npm start "--"' : 'npm start --';
  return `${process.env.npm_lifecycle_event === 'start' ? start : 'crosswire'} ${words}`;
}

/** The same, with the flags that name the session's store. */
export function onThisStore(
  { settings, isOnKafka, hasLeftKafka, dataFolder }: Session,
  words: string,
): string {
  if (isOnKafka)
    return commandLine(
      `${words} --brokers ${quoted(settings.brokers.join(','))} --prefix ${quoted(settings.prefix)}`,
    );
  if (hasLeftKafka) return commandLine(`${words} --data ${quoted(dataFolder)} --brokers ''`);
  return commandLine(dataFolder === DEFAULT_DATA ? words : `${words} --data ${quoted(dataFolder)}`);
}

function quoted(word: string): string {
  return /^[\w./:,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
