import type { Command } from 'commander';
import { action } from '../action.ts';
import type { Wish } from '../forget/choose.ts';

export function register(program: Command): void {
  program
    .command('forget')
    .description('remove stories for good; with nothing named, list the imports that the store has')
    .argument('[ids...]', 'stories, each with those that were merged into it')
    .option(
      '--import <file>',
      'the stories that replay made of this file; may be given more than once',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .option('--since <date>', 'the stories that have no article before this')
    .option('--until <date>', 'the stories that have no article after this; a day counts whole')
    .option('--dry-run', 'only say how many it would remove')
    .action(
      action(async (session, ids: string[], options: Omit<Wish, 'ids'> & { dryRun?: true }) =>
        (await import('../forget/forget.ts')).forget(session, { ...options, ids }),
      ),
    );
}
