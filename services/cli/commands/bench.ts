import { type Command, InvalidArgumentError, Option } from 'commander';
import { action } from '../action.ts';
import type { Pass } from '../bench/bench.ts';
import { addArchiveFlags, positive } from '../flags.ts';

const USUAL: Pass[] = ['clustering', 'pipeline', 'stages', 'latency'];
const PASSES = [...USUAL, 'sentences'];

function parsePasses(given: string): string[] {
  const names = given
    .toLowerCase()
    .split(',')
    .map((name) => name.trim());
  if (names.every((name) => PASSES.includes(name))) return names;
  throw new InvalidArgumentError(`There are: ${PASSES.join(', ')}.`);
}

export function register(program: Command): void {
  addArchiveFlags(program.command('bench'))
    .description('measure speed, delay, memory and store size on archived articles, in stores of its own')
    .argument('<files...>', 'articles, as for replay')
    .option('--limit <n>', 'only the first so many articles', positive)
    .addOption(
      new Option('--passes <names>', `any of: ${PASSES.join(', ')}`)
        .argParser(parsePasses)
        .default(USUAL, USUAL.join(',')),
    )
    .option('--rate <n>', 'articles a second while the delay is measured', positive, 12)
    .option(
      '--peer <command>',
      'a program to compare with: it gets a file of the articles, and prints {"seconds": N}',
    )
    .action(action(async () => (await import('../bench/bench.ts')).bench));
}
