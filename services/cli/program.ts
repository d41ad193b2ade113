import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addSharedFlags } from './action.ts';
import * as alerts from './commands/alerts.ts';
import * as align from './commands/align.ts';
import * as backup from './commands/backup.ts';
import * as bench from './commands/bench.ts';
import * as calibrate from './commands/calibrate.ts';
import * as compare from './commands/compare.ts';
import * as deadLetters from './commands/dead-letters.ts';
import * as evalContrast from './commands/eval-contrast.ts';
import * as evalStories from './commands/eval-stories.ts';
import * as evalSummaries from './commands/eval-summaries.ts';
import * as feeds from './commands/feeds.ts';
import * as forget from './commands/forget.ts';
import * as publish from './commands/publish.ts';
import * as replay from './commands/replay.ts';
import * as run from './commands/run.ts';
import * as stories from './commands/stories.ts';
import * as summarize from './commands/summarize.ts';
import * as tail from './commands/tail.ts';
import * as token from './commands/token.ts';
import * as topics from './commands/topics.ts';

/** In the order of the help. */
const COMMANDS = [
  run,
  token,
  replay,
  publish,
  tail,
  stories,
  forget,
  feeds,
  alerts,
  deadLetters,
  summarize,
  compare,
  topics,
  backup,
  calibrate,
  align,
  bench,
];
const EVALUATIONS = [evalStories, evalSummaries, evalContrast];

function version(): string {
  return JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')).version;
}

export function createProgram(): Command {
  const program = new Command('crosswire')
    .description(
      'Follows news feeds in many languages, groups their articles into stories and summarizes each.',
    )
    .version(version())
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addSharedFlags(program);
  for (const command of COMMANDS) command.register(program);
  const evaluations = program.command('eval').description('score the methods against labelled data');
  for (const command of EVALUATIONS) command.register(evaluations);
  return program;
}
