import type { Command } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import { addMethodFlags, METHOD_FLAGS } from '../method-flags.ts';
import type { Session } from '../session.ts';
import type { EvalOptions } from '../summary-eval/plan.ts';

async function run(session: Session, files: string[], options: EvalOptions) {
  const { evaluateSummaries } = await import('../summary-eval/evaluate.ts');
  await evaluateSummaries(session, files, options);
}

export function register(evaluations: Command): void {
  const command = evaluations
    .command('summaries')
    .description('score summary methods with ROUGE against reference summaries')
    .argument('[files...]', 'articles, each with a `story`')
    .requiredOption('--references <file>', 'reference summaries, each with `story`, `lang` and `text`')
    .option('--systems <file>', "other systems' summaries to score: the same, and `system`")
    .option('--methods <name,...>', 'several methods, such as lead,pagerank:wmd:b; or all')
    .option(
      '--setups <n+m,...>',
      "articles in the summary's language + in another; 5+5mt translates",
      'all+0',
    )
    .option('--lang <l,...>', 'the languages to summarize in (default: all that have references)')
    .option('--with <l,...>', "the other language: the first of these that is not the summary's", 'en,fr')
    .option('--words <n>', 'the most words in a summary', '250')
    .option('--metric <1|2|l|su4>', 'the ROUGE recall to show and rank by; --json has all', '2');
  addArchiveFlags(addMethodFlags(command)).action(action(run, { settings: METHOD_FLAGS }));
}
