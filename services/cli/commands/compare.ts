import { type Command, Option } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import type { CompareOptions } from '../compare.ts';
import type { Session } from '../session.ts';

async function compare(session: Session, files: string[], options: CompareOptions) {
  await (await import('../compare.ts')).compare(session, files, options);
}

export function register(program: Command): void {
  const by = new Option('--by <sides>', 'what to compare').choices(['language', 'source', 'country']);
  const command = program
    .command('compare')
    .description(
      'show what the languages of given articles share, and what only one reports; nothing is stored',
    )
    .argument(
      '<file...>',
      'JSON Lines, CSV, feeds, or plain text with an article a file; - is standard input',
    )
    .option('--group-by <field>', 'a story for each value of this field')
    .option('--lang <tag>', "the reader's language (default: en); articles in the others still count")
    .option('--words <n>', 'the most words in the comparison (default: 250)')
    .option('--all', 'list every claim, with all its evidence')
    .addOption(by.default('language'))
    .option('--missing', "show only what is missing from the reader's languages")
    .option('--translate', "match translations into the reader's language, made by the `translator`");
  addArchiveFlags(command).action(
    action(compare, { settings: { lang: 'languages', words: 'comparisonWords' } }),
  );
}
