import type { Command } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import { addMethodFlags, METHOD_FLAGS } from '../method-flags.ts';

export function register(program: Command): void {
  addMethodFlags(addArchiveFlags(program.command('replay')))
    .description('run archived articles through every stage; contacts no outlet and no alert destination')
    .argument('<files...>', 'JSON Lines, JSON, CSV or feed files, gzipped or not; - is standard input')
    .action(
      action(async (session, files: string[]) => (await import('../replay.ts')).replay(session, files), {
        settings: METHOD_FLAGS,
        isSupervised: true,
      }),
    );
}
