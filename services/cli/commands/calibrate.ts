import type { Command } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import type { CalibrateOptions } from '../calibrate.ts';
import type { Session } from '../session.ts';

async function calibrate(session: Session, files: string[], options: CalibrateOptions) {
  await (await import('../calibrate.ts')).calibrate(session, files, options);
}

export function register(program: Command): void {
  const command = program
    .command('calibrate')
    .description('fit the parameters to your articles and your encoder, and write them to a file')
    .argument(
      '[file...]',
      'articles in the order that they came, labelled or not; each file is a stream of its own',
    )
    .option('--label <field>', 'the field that names the true story, where it is known', 'story')
    .option('--claims <folder>', 'fit the matcher of claims, on the articles.jsonl and labels.jsonl here')
    .option('--out <file>', 'where to write the parameters', 'parameters.json')
    .option('--force', 'replace that file if it exists');
  addArchiveFlags(command).action(action(calibrate));
}
