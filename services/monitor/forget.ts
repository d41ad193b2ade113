import { type Forget, partKey, topics, type WholeStory } from '../../libs/events/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { type Cursor, type Message, type Runtime, StoreInUse } from '../../libs/stream/index.ts';
import type { Resources } from './resources.ts';
import { startOffline } from './stages.ts';

/** Keeps an order well within what a broker takes, however long the ids. */
const IDS_IN_AN_ORDER = 100;
const ORDERS_AT_A_TIME = 500;
/** A monitor that removes no story for this long is not going to. */
const PATIENCE = 60_000;

/** Orders the stories removed, and returns once they are. Where no monitor runs, it runs the stages for that. */
export async function removeStories(
  resources: Resources,
  runtime: Runtime,
  stories: readonly WholeStory[],
): Promise<void> {
  const before = await runtime.end(topics.storyParts);
  const orders = stories.flatMap(ordersFor);
  for (let start = 0; start < orders.length; start += ORDERS_AT_A_TIME)
    await runtime.publish(topics.commands, orders.slice(start, start + ORDERS_AT_A_TIME));

  try {
    const running = await startOffline(resources, runtime, ['cluster', 'summarizer']);
    await running.drain();
    await running.stop();
  } catch (error) {
    if (!(error instanceof StoreInUse)) throw error;
  }
  await untilGone(resources, runtime, stories, before);
}

function ordersFor({ id, articles, mergedFrom }: WholeStory): Message<Forget>[] {
  const order = (storyId: string, articleIds: string[], more: boolean): Message<Forget> => ({
    key: storyId,
    value: { kind: 'forget', storyId, articleIds, more },
  });
  const orders = mergedFrom.map((merged) => order(merged, [], false));
  for (let start = 0, more = true; more; start += IDS_IN_AN_ORDER) {
    more = start + IDS_IN_AN_ORDER < articles.length;
    const some = articles.slice(start, start + IDS_IN_AN_ORDER).map((article) => article.id);
    orders.push(order(id, some, more));
  }
  return orders;
}

async function untilGone(
  resources: Resources,
  runtime: Runtime,
  stories: readonly WholeStory[],
  after: Cursor,
) {
  const left = new Set(stories.map(({ id }) => partKey(id, 'head')));
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), PATIENCE);
  const signal = AbortSignal.any([resources.signal, stalled.signal]);
  const keys = (key: string) => left.has(key);
  try {
    for await (const { key, value } of runtime.read(topics.storyParts, {
      after,
      follow: true,
      keys,
      signal,
    })) {
      if (value === null && left.delete(key ?? '')) timer.refresh();
      if (left.size === 0) return;
    }
  } finally {
    clearTimeout(timer);
  }
  throw new Failure(
    `${left.size} of the stories are not gone yet. The order is stored, and a monitor carries it out when it runs cluster and summarizer`,
  );
}
