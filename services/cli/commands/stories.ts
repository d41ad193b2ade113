import { topics, type WholeStory } from '../../../libs/events/index.ts';
import { feedLabelsOf } from '../../../libs/news/revisions/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import { readStories } from '../../monitor/stored-stories.ts';
import { renderComparison } from '../render/comparison.ts';
import { renderStory, renderStoryline } from '../render/story.ts';
import type { Session } from '../session.ts';
import { hintAtModels, translatedStory } from '../translation.ts';

/** The story, or the one that it has become part of. */
async function survivorOf(session: Session, runtime: Runtime, id: string): Promise<WholeStory> {
  const [story] = await readStories(runtime, session.signal, [id]);
  session.signal.throwIfAborted();
  if (!story) throw new Failure(`${session.storeName} has no story ${id}`);
  if (!story.mergedInto) return story;
  // `mergedInto` is out of date once the merge has been undone.
  const heir = (await readStories(runtime, session.signal)).find(
    ({ status, mergedFrom }) => status !== 'merged' && mergedFrom.includes(id),
  );
  session.telemetry.log.info(`${id} was merged into ${heir?.id ?? story.mergedInto}`);
  return heir ?? survivorOf(session, runtime, story.mergedInto);
}

/** The stories that it follows from and that are still kept, or those that they merged into, as dated titles. */
async function storylineOf(
  session: Session,
  runtime: Runtime,
  { follows = [] }: WholeStory,
): Promise<string> {
  const named = follows.length > 0 ? await readStories(runtime, session.signal, follows) : [];
  const earlier = named.some(({ mergedInto }) => mergedInto)
    ? (await readStories(runtime, session.signal)).filter(
        ({ id, status, mergedFrom }) =>
          status !== 'merged' && [id, ...mergedFrom].some((one) => follows.includes(one)),
      )
    : named;
  const told = await Promise.all(earlier.map((story) => translatedStory(session, story)));
  return told.length > 0 ? `\n${renderStoryline(told, session.reader)}\n` : '';
}

async function largestFirst(session: Session, runtime: Runtime): Promise<WholeStory[]> {
  const all = (await readStories(runtime, session.signal)).filter(({ status }) => status !== 'merged');
  session.signal.throwIfAborted();
  if (all.length === 0) session.telemetry.log.info(`${session.storeName} has no stories`);
  return all.sort((a, b) => b.articles.length - a.articles.length || (a.id < b.id ? -1 : 1));
}

/** On Kafka, the offsets of `summaries` from which a subscriber misses no revision of what is read afterwards. */
export async function resumeOffsets({ settings, json }: Session, runtime: Runtime) {
  if (!json || !settings.brokers?.length) return undefined;
  const last = Object.entries(await runtime.end(topics.summaries));
  return Object.fromEntries(last.map(([partition, offset]) => [partition, String(Number(offset) + 1)]));
}

/** One that was last revised by an earlier release lacks them. */
export function withLabels(story: WholeStory): WholeStory {
  if (story.tags) return story;
  const { tags, countries } = feedLabelsOf(story.articles);
  return { ...story, tags, countries };
}

export async function stories(
  session: Session,
  id: string | undefined,
  { limit }: { limit?: number },
): Promise<void> {
  if (session.lacksFolder) {
    const missing = `there is no store at ${session.dataFolder}`;
    if (id !== undefined) throw new Failure(missing);
    return session.telemetry.log.warn(missing);
  }
  const runtime = await session.openRuntime();
  const resumeAt = await resumeOffsets(session, runtime);
  const found =
    id === undefined
      ? await largestFirst(session, runtime)
      : [await translatedStory(session, await survivorOf(session, runtime, id), { articles: true })];
  for (const story of found.slice(0, limit)) {
    if (session.signal.aborted) return;
    const storyline = id === undefined || session.json ? '' : await storylineOf(session, runtime, story);
    await session.print({ ...withLabels(story), resumeAt }, () => {
      const comparison = id === undefined ? '' : `\n${renderComparison(story, session.reader)}\n`;
      return `${renderStory(story, session.reader, { articles: true })}\n${storyline}${comparison}`;
    });
    await hintAtModels(session, story);
  }
}
