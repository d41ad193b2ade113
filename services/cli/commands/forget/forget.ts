import { counted } from '../../../../libs/platform/display/index.ts';
import { Failure } from '../../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../../libs/platform/telemetry/index.ts';
import { removeStories } from '../../../monitor/index.ts';
import { readStories } from '../../../monitor/stored-stories.ts';
import type { Session } from '../../session.ts';
import { choose, type Import, importsOf, type Selection } from './choose.ts';

export async function forget(
  session: Session,
  ids: string[],
  { dryRun, ...flags }: Omit<Selection, 'ids'> & { dryRun?: true },
): Promise<void> {
  const selection = { ...flags, ids };
  if (session.lacksFolder) throw new Failure(`there is no store at ${session.dataFolder}`);
  const runtime = await session.openRuntime();
  const all = await readStories(runtime, session.signal);
  session.signal.throwIfAborted();
  const stories = all.filter(({ status }) => status !== 'merged');
  if (
    selection.ids.length === 0 &&
    [selection.import, selection.since, selection.until].every((given) => given === undefined)
  )
    return listImports(session, importsOf(stories));

  const { chosen, mixed } = choose(stories, selection);
  if (!dryRun && chosen.length > 0) await removeStories(session, runtime, chosen);
  const articles = chosen.reduce((sum, story) => sum + story.articles.length, 0);
  await session.print({ stories: chosen.length, articles, kept: mixed.map(({ id }) => id), dryRun }, () =>
    [
      `${dryRun ? 'Would forget' : 'Forgot'} ${counted(chosen.length, 'story', 'stories')} with ${counted(articles, 'article')}.`,
      ...(mixed.length > 0
        ? [`Kept ${counted(mixed.length, 'story', 'stories')} with other articles too; --json gives the ids.`]
        : []),
    ].join('\n'),
  );
}

async function listImports(session: Session, imports: readonly Import[]): Promise<void> {
  for (const found of imports) {
    const size = `${counted(found.articles, 'article')} in ${counted(found.stories, 'story', 'stories')}`;
    const days = `${found.from.slice(0, 10)} to ${found.to.slice(0, 10)}`;
    await session.print(found, () => `${forTerminal(found.import)}  ${size}, ${days}`);
  }
  const none = imports.length === 0 ? `${session.storeName} has no imports. ` : '';
  session.telemetry.log.info(
    `${none}Nothing was removed: name stories by id, or by --import, --since or --until`,
  );
}
