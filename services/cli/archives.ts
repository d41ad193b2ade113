import type { Command } from 'commander';
import { Failure } from '../../libs/platform/errors/index.ts';
import type { ArticleRow } from '../../libs/sources/archives/index.ts';
import type { Session } from './session.ts';

/** The flags of a command that reads articles from files. */
export function addArchiveFlags(command: Command): Command {
  return command
    .option('--date-order <order>', 'day-first or month-first, for dates such as 01/02/2026')
    .option('--encoding <name>', 'of files that are not in UTF-8, such as windows-1252');
}

/** The articles of the files, in order. A bad row or file is reported as a problem, and the rest are read. */
export async function* articlesIn(
  session: Session,
  files: readonly string[],
  { plainText = false } = {},
): AsyncGenerator<ArticleRow> {
  const [{ readArticles }, { BadRows }] = await Promise.all([
    import('../../libs/sources/archives/index.ts'),
    import('./bad-rows.ts'),
  ]);
  const options = { ...session.settings, plainText, signal: session.signal };
  for (const file of files) {
    const badRows = new BadRows(session);
    try {
      for await (const row of readArticles(file, options)) {
        if ('problem' in row) badRows.add(row);
        else yield row;
      }
    } catch (error) {
      if (!(error instanceof Failure) || session.signal.aborted) throw error;
      session.problem(error.message);
    } finally {
      badRows.finish();
    }
  }
}
