import { basename, resolve } from 'node:path';
import { fingerprint } from '../../libs/events/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import type { ArticleRow } from '../../libs/sources/archives/index.ts';
import { readArticles } from '../../libs/sources/archives/index.ts';
import { BadRows } from './bad-rows.ts';
import type { Session } from './session.ts';

/** The articles of the files, in order. A bad row or file is reported as a problem, and the rest are read. */
export async function* articlesIn(
  session: Session,
  files: readonly string[],
  { plainText = false } = {},
): AsyncGenerator<ArticleRow> {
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

const LONGEST_NAME = 200;

/** What `replay` marks a file's articles with. It tells two files of one name apart, and shows no folder. */
export function importOf(file: string): string {
  if (file === '-' || file === 'standard input') return 'stdin';
  return `${basename(file).slice(0, LONGEST_NAME).toWellFormed()}@${fingerprint(resolve(file)).slice(0, 6)}`;
}
