import type { Command } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import type { EvalStoriesOptions } from '../eval-stories.ts';
import type { Session } from '../session.ts';

async function evalStories(session: Session, files: string[], options: EvalStoriesOptions) {
  const { evaluateStories } = await import('../eval-stories.ts');
  for (const file of files) await evaluateStories(session, file, options);
}

export function register(evaluations: Command): void {
  const command = evaluations
    .command('stories')
    .description('stream labelled articles through the clusterer, and score the stories; nothing is stored')
    .argument('<file...>', 'JSON Lines or CSV; each file is a stream of its own')
    .option('--label <field>', 'the field that names the true story; rows without it are not scored', 'story')
    .option('--parameters <file>', 'made by calibrate (default: the shipped ones)')
    .option('--no-baselines', 'score only the clusterer');
  addArchiveFlags(command).action(action(evalStories, { settings: { parameters: 'parameters' } }));
}
