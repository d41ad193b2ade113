import { readdirSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addSharedFlags } from './action.ts';

function version(): string {
  return JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')).version;
}

export async function createProgram(): Promise<Command> {
  const program = new Command('crosswire')
    .description(
      'Follows news feeds in many languages, groups their articles into stories and summarizes each.',
    )
    .version(version())
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addSharedFlags(program);
  program.command('eval').description('score the methods against labelled data');
  for (const file of readdirSync(new URL('commands', import.meta.url)).filter((name) =>
    name.endsWith('.js'),
  )) {
    (await import(`./commands/${file}`)).register?.(program);
  }
  return program;
}
