import { type Command, InvalidArgumentError, Option } from 'commander';
import { nearest } from '../../../libs/platform/typos/index.ts';
import { SERVICES, type ServiceName } from '../../monitor/services.ts';
import { action } from '../action.ts';
import { addMethodFlags, METHOD_FLAGS } from '../method-flags.ts';
import type { RunOptions } from '../run.ts';

const collect = (given: string, earlier: string[] = []) => [...earlier, given];

/** Reads `--only`, which may be given more than once. */
function parseServices(given: string, earlier: ServiceName[] = []): ServiceName[] {
  const names = given.toLowerCase().match(/[^\s,;]+/g) ?? [''];
  const unknown = names.find((name) => !SERVICES.some((known) => known === name));
  if (unknown !== undefined) {
    throw new InvalidArgumentError(
      `Did you mean ${nearest(unknown, SERVICES)}? There are: ${SERVICES.join(', ')}.`,
    );
  }
  return SERVICES.filter((name) => names.includes(name) || earlier.includes(name));
}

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
      async (session) => (await import('../run.ts')).run(session, command.optsWithGlobals<RunOptions>()),
      {
        settings: { ...METHOD_FLAGS, feeds: 'feeds' },
        isService: true,
        isSupervised: true,
      },
    ),
  );
}
