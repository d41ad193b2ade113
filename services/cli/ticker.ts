import { type AlertEvent, type StoryEvent, type Topic, topics } from '../../libs/events/index.ts';
import type { Cursor, Runtime } from '../../libs/stream/index.ts';
import { renderAlert, renderRevision } from './render/event.ts';
import type { Session } from './session.ts';
import { hintAtTranslator } from './translator-hint.ts';

/** Prints alerts, and stories as they grow, from now on. Gives a function that prints what is left, and ends. */
export async function startTicker(
  session: Session,
  runtime: Runtime,
  { stories }: { stories: boolean },
): Promise<() => Promise<void>> {
  const { reader } = session;
  const stop = new AbortController();
  session.ending.addEventListener('abort', () => stop.abort());

  async function follow<T>(topic: Topic<T>, print: (event: T) => Promise<void>) {
    const after: Cursor = await runtime.end(topic);
    const read = async (follow: boolean, signal: AbortSignal) => {
      for await (const { value, partition, offset } of runtime.read(topic, {
        after: { ...after },
        follow,
        signal,
      })) {
        after[partition] = offset;
        await print(value);
      }
    };
    // Whatever breaks the reading breaks the stages too, and is reported from there.
    const following = read(true, stop.signal).catch(() => {});
    return () => following.then(() => read(false, session.ending));
  }

  const printAlert = (event: AlertEvent) => session.print(event, () => renderAlert(event, reader));
  async function printRevision(event: StoryEvent): Promise<void> {
    if (!session.json && !isNews(event)) return;
    await session.print(event, () => renderRevision(event, reader));
    hintAtTranslator(session, event.data);
  }

  const finishers = [
    ...(stories ? [await follow(topics.summaries, printRevision)] : []),
    await follow(topics.alerts, printAlert),
  ];
  return async () => {
    stop.abort();
    for (const finish of finishers) await finish();
  };
}

/** A first poll brings thousands of old articles that each stand alone. Those would bury the rest. */
function isNews({ data: story }: StoryEvent): boolean {
  return story.changes.articlesAdded.length > 0 && !(story.backfill && story.articles.length === 1);
}
