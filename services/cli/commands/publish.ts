import { counted } from '../../../libs/platform/display/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { articlesIn } from '../archives.ts';
import { publishArticles } from '../publishing.ts';
import type { Session } from '../session.ts';

export async function publish(session: Session, files: string[]): Promise<void> {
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
