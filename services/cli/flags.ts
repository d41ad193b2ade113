import { type Command, InvalidArgumentError } from 'commander';
import { nearest } from '../../libs/platform/typos/index.ts';
import { PASSES } from '../bench/settings.ts';
import { SERVICES, type ServiceName } from '../monitor/services.ts';

/** Flags that every command takes. Each but the first two gives the setting of its name. */
export function addSharedFlags(program: Command): void {
  program
    .option('--config <file>', 'the configuration (default: crosswire.yaml, if it exists)')
    .option('--json', 'print JSON Lines, and nothing else, on standard output')
    .option('--data <dir>', 'the folder of the store (default: .crosswire)')
    .option('--brokers <host:port,...>', 'keep topics and state on Kafka, not in the folder')
    .option('--prefix <text>', 'what names on Kafka begin with (default: crosswire.)')
    .option('--model <dir>', 'a folder that holds the model, for a machine with no internet')
    .option('--port <n>', 'the port that run listens on (default: 8470)');
}

/** The flags of a command that reads articles from files. */
export function addArchiveFlags(command: Command): Command {
  return command
    .option('--date-order <order>', 'day-first or month-first, for dates such as 01/02/2026')
    .option('--time-zone <zone>', 'of dates that name none, such as Asia/Tokyo (default: UTC)')
    .option('--encoding <name>', 'of files that are not in UTF-8, such as windows-1252');
}

/** What `summarize` and `compare` both take. */
export function addGroupFlags(command: Command): Command {
  return command
    .argument(
      '<file...>',
      'JSON Lines, CSV, feeds, or plain text with an article a file; - is standard input',
    )
    .option('--group-by <field>', 'a story for each value of this field')
    .option('--lang <tag>', "the reader's language (default: en); articles in the others still count");
}

/** The flags that give a feed its settings. */
export function addFeedFlags(command: Command): Command {
  return command
    .option('--publisher <name>', 'who owns the outlet; its feeds count as one publisher')
    .option('--country <code>', "the outlet's country, such as QA")
    .option('--lang <tag>', 'the language to expect')
    .option('--tags <tag,...>', 'labels that its articles carry')
    .option('--time-zone <zone>', 'of its dates that name none, such as Asia/Tokyo (default: UTC)')
    .option('--every <time>', 'the time between polls, such as 5m (default: it adapts)');
}

function addVecFile(given: string, files: Record<string, string> = {}): Record<string, string> {
  const [, lang, path] = /^([a-z]{2,3})(?:[-_]\w+)?=(.+)$/i.exec(given) ?? [];
  if (!lang || !path) throw new InvalidArgumentError('Expected a language and a file, such as fr=fr.vec.');
  return { ...files, [lang.toLowerCase()]: path };
}

/** The flags that choose how a summary is made. */
export function addMethodFlags(command: Command): Command {
  return command
    .option('--method <name>', 'coverage (the default), pagerank, centroid, lead, textrank or lexrank')
    .option('--vectors <kind>', 'for pagerank and centroid: encoder, mean, tfidf, idf or sif')
    .option('--similarity <kind>', 'for pagerank: cosine (the default) or wmd')
    .option('--strategy <a|b>', 'a (the default) skips foreign sentences; b takes the nearest in their place')
    .option(
      '--word-vectors <lang=file>',
      'a .vec file of aligned vectors; once for each language',
      addVecFile,
    );
}

/** Reads a flag that may be given more than once. */
export const collect = (given: string, earlier: string[] = []) => [...earlier, given];

/** Reads `--only`, which may be given more than once. */
export function parseServices(given: string, earlier: ServiceName[] = []): ServiceName[] {
  const names = given.toLowerCase().match(/[^\s,;]+/g) ?? [''];
  const unknown = names.find((name) => !SERVICES.some((known) => known === name));
  if (unknown !== undefined) {
    throw new InvalidArgumentError(
      `Did you mean ${nearest(unknown, SERVICES)}? There are: ${SERVICES.join(', ')}.`,
    );
  }
  return SERVICES.filter((name) => names.includes(name) || earlier.includes(name));
}

/** Reads the value of a flag that counts something. */
export function positive(given: string): number {
  if (!/^[1-9]\d*$/.test(given)) throw new InvalidArgumentError('Expected a whole number, 1 or more.');
  return Number(given);
}

export function parsePasses(given: string): string[] {
  const names = given.split(',').map((name) => name.trim().toLowerCase());
  if (names.every((name) => PASSES.some((pass) => pass === name))) return names;
  throw new InvalidArgumentError(`There are: ${PASSES.join(', ')}.`);
}
