import type { Command } from 'commander';
import { action } from '../action.ts';
import type { AlignOptions } from '../align.ts';
import type { Session } from '../session.ts';

async function run(session: Session, source: string, target: string, options: AlignOptions) {
  const { align } = await import('../align.ts');
  await align(session, source, target, options);
}

export function register(program: Command): void {
  program
    .command('align')
    .description("turn one language's word vectors into the space of another's")
    .argument('<source>', 'the .vec file to turn')
    .argument('<target>', 'the .vec file whose space both will share')
    .option(
      '--dictionary <file>',
      'a source word and its translation on each line; else Wasserstein Procrustes',
    )
    .option('--test <file>', 'word pairs to measure precision on (default: a fifth of the dictionary)')
    .option('--out <file>', 'where to write the aligned source vectors')
    .option('--vocabulary <n>', 'the most words to read from each file (default: 200000)')
    .action(action(run, { settings: { vocabulary: 'vocabulary' } }));
}
