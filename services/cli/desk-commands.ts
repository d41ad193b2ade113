import { Argument, type Command } from 'commander';
import { action } from './action.ts';
import { collect, positive } from './flags.ts';

const QUERY = 'words, "phrases", OR, -word, and entity:, place:, topic:, lang:, tag: and others';

/** The commands by which a desk follows what it cares about. */
export function addDeskCommands(program: Command): void {
  program
    .command('search')
    .description('the stories that match a query, best first; works beside a running monitor')
    .argument('[query...]', QUERY)
    .option('--watch <name>', 'only those that this watch matches')
    .option('--no-routine', 'leave out horoscopes, forecasts and the like')
    .option('--no-muted', 'leave out what is muted')
    .option('--limit <n>', 'only this many (default: 20; with --json, all)', positive)
    .action(action(async () => (await import('./commands/search.ts')).search));

  const watches = program.command('watches').description('saved queries; changes reach a running monitor');
  watches
    .command('list', { isDefault: true })
    .description('each with its query, and whether it alerts')
    .action(action(async () => (await import('./commands/watches.ts')).list));
  watches
    .command('add')
    .description('save a query, or change the watch of that name')
    .argument('<name>', 'what to call it')
    .argument('<query...>', QUERY)
    .option('--alert', 'alert on stories that first match from now on')
    .option('--no-alert', 'stop alerting')
    .option('--to <destination>', 'alert, and send the alerts there; may be repeated', collect)
    .option('--min-publishers <n>', 'alert, once so many publishers report a story (default: 3)', positive)
    .action(action(async () => (await import('./commands/watches.ts')).add));
  watches
    .command('remove')
    .description('remove watches; their stories stay')
    .argument('<name...>', 'as the list gives it')
    .action(action(async () => (await import('./commands/watches.ts')).remove));

  const names = program
    .command('names')
    .description('correct the names of people and organisations; changes reach a running monitor');
  names
    .command('list', { isDefault: true })
    .description('every correction')
    .action(action(async () => (await import('./commands/names.ts')).list));
  names
    .command('show')
    .description('who a name is taken for, with all their spellings')
    .argument('<name...>', 'in any script, or an id')
    .action(action(async () => (await import('./commands/names.ts')).show));
  names
    .command('add')
    .description('add a name, or correct one, for search and for open stories')
    .argument('<name>', 'a new name, or the id or a spelling of a known one')
    .argument('[spellings...]', 'further ways to write it, in any script')
    .option('--wrong <spelling>', 'what is wrongly taken for it; may be repeated', collect)
    .option('--rename <name>', 'what to call it')
    .action(action(async () => (await import('./commands/names.ts')).add));
  names
    .command('remove')
    .description('take back all that was said of a name')
    .argument('<name...>', 'as the list gives it')
    .action(action(async () => (await import('./commands/names.ts')).remove));

  const mutes = program.command('mutes').description('what is hidden from the page, alerts and briefings');
  mutes
    .command('list', { isDefault: true })
    .description('every mute')
    .action(action(async () => (await import('./commands/mutes.ts')).list));
  for (const [name, description] of [
    ['add', 'hide the stories of a topic or a name, or those that only muted outlets report'],
    ['remove', 'show them again'],
  ] as const) {
    mutes
      .command(name)
      .description(description)
      .addArgument(new Argument('<kind>', 'of what').choices(['topic', 'entity', 'outlet']))
      .argument('<value...>', "a topic, a name in any script, or an outlet's name")
      .action(action(async () => (await import('./commands/mutes.ts'))[name]));
  }
}
