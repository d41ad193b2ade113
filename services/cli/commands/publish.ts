import type { Command } from 'commander';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { action } from '../action.ts';
import { addArchiveFlags, articlesIn } from '../archives.ts';
import { counted } from '../render/style.ts';
import type { Session } from '../session.ts';

async function publish(session: Session, files: string[]): Promise<void> {
  const { publishArticles } = await import('../publishing.ts');
  const runtime = await session.openRuntime();
  let published = 0;
  const onWritten = (count: number) => {
    published = count;
    session.progress(`${counted(count, 'article')} published`);
  };
  await publishArticles(runtime, articlesIn(session, files), { onWritten }).catch((error) => {
    if (!session.signal.aborted) throw error;
    throw new Failure(`stopped after ${counted(published, 'article')}; publishing them again does no harm`);
  });
  const { problems } = session;
  if (published === 0 && problems > 0) return;
  await session.print({ published, problems }, () => `Published ${counted(published, 'article')}.`);
}

export function register(program: Command): void {
  addArchiveFlags(program.command('publish'))
    .description('write articles to the articles topic, for a monitor to take up')
    .argument('<files...>', 'JSON Lines, JSON, CSV or feed files, gzipped or not; - is standard input')
    .action(action(publish));
}
