import { type AlertEvent, type StoryEvent, type Topic, topics } from '../../libs/events/index.ts';
import type { Cursor, Runtime } from '../../libs/stream/index.ts';
import { renderAlert, renderRevision } from './render/event.ts';
import type { Session } from './session.ts';
import { hintAtModels, translated } from './translation.ts';

/** A line is printed this long after its event at the latest, with its translation or without. */
const TRANSLATION_TIME = 5000;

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

  const timeLeft = ({ time }: { time: string }) =>
    Math.min(TRANSLATION_TIME, Date.parse(time) + TRANSLATION_TIME - Date.now());
  async function printAlert(event: AlertEvent): Promise<void> {
    const printed = { quote: event.data.quote };
    const { quote } = await translated(session, printed, { urgency: 'awaited', wait: timeLeft(event) });
    await session.print(event, () => renderAlert({ ...event, data: { ...event.data, quote } }, reader));
  }
  async function printRevision(event: StoryEvent): Promise<void> {
    if (!session.json && !isNews(event)) return;
    const printed = { title: event.data.title };
    const data = await translated(session, event.data, {
      printed,
      urgency: 'title',
      rank: Date.now(),
      wait: timeLeft(event),
    });
    await session.print(event, () => renderRevision({ ...event, data }, reader));
    await hintAtModels(session, data);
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
