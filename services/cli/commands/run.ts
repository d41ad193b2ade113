import { type Command, Option } from 'commander';
import { action } from '../action.ts';
import { addMethodFlags, METHOD_FLAGS } from '../method-flags.ts';
import type { RunOptions } from '../monitor/run.ts';
import { parseServices, SERVICES } from '../monitor/services.ts';

const collect = (given: string, earlier: string[] = []) => [...earlier, given];

export function register(program: Command): void {
  const command = program
    .command('run')
    .description('the monitor, and its page; this is what runs when no command is named')
    .option('--feeds <file|url>', 'a feed, a site, a list of addresses or OPML; may be repeated', collect)
    .option('--once', 'poll each feed once, finish the work and exit')
    .addOption(
      new Option('--demo', 'follow the bundled fictional feeds, and contact no outlet').conflicts('feeds'),
    )
    .option('--only <stages>', `run only these of: ${SERVICES.join(', ')}`, parseServices);
  addMethodFlags(command).action(
    action(
      async (session) =>
        (await import('../monitor/run.ts')).run(session, command.optsWithGlobals<RunOptions>()),
      {
        settings: { ...METHOD_FLAGS, feeds: 'feeds' },
        isService: true,
        isSupervised: true,
      },
    ),
  );
}
