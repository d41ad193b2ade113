import { type AlertEvent, type StoryEvent, type Topic, topics } from '../../../libs/events/index.ts';
import type { Cursor, StoredRecord } from '../../../libs/stream/index.ts';
import { type Arrival, isAhead } from '../model/index.ts';
import type { Backend } from './route.ts';

/** A client that falls further behind is served from the topics, so that no memory is held for it. */
const MOST_QUEUED = 256;
/** A quiet stream says something this often, so that proxies keep it and a dead client is noticed. */
const QUIET = 15_000;
/** For a client that asks: it can take some missed beats for a hang. */
const HEARTBEAT = 5000;

const SENT = ['summaries', 'alerts'] as const;

type Sent = (typeof SENT)[number];
type Positions = Record<Sent, Cursor>;
type Sendable = { topic: Sent; record: StoredRecord<StoryEvent | AlertEvent> };

const CURSOR = String.raw`(\d{1,5}:\d{1,15}(,\d{1,5}:\d{1,15})*)?`;

/** An event's id is the client's positions in both topics, so that any copy of the API can go on from it. */
export const EVENT_ID = new RegExp(`^${CURSOR}/${CURSOR}$`);

function idOf(positions: Positions): string {
  const write = (cursor: Cursor) => Object.entries(cursor).map((pair) => pair.join(':'));
  return SENT.map((topic) => write(positions[topic]).join(',')).join('/');
}

function positionsOf(id: string): Positions {
  const [summaries = {}, alerts = {}] = id
    .split('/')
    .map((cursor) =>
      Object.fromEntries(cursor.split(',').flatMap((pair) => (pair ? [pair.split(':')] : []))),
    );
  return { summaries, alerts };
}

/** Where a client begins. An id from beyond the end is of a store that has been replaced, and counts as none. */
export async function startingPositions(
  { runtime, model }: Backend,
  lastEventId: string | undefined,
): Promise<Positions> {
  const end = { summaries: await runtime.end(topics.summaries), alerts: await runtime.end(topics.alerts) };
  const given = lastEventId ? positionsOf(lastEventId) : undefined;
  if (given && !SENT.some((topic) => isAhead(given[topic], end[topic]))) return given;
  return model.caughtUp ? model.positions : end;
}

/** The text of server-sent events after the positions, each event once and in order for its story, until the signal. */
export async function* eventsAfter(
  { runtime, model }: Backend,
  positions: Positions,
  { brief, pulse, signal }: { brief: boolean; pulse?: (() => object) | undefined; signal: AbortSignal },
): AsyncGenerator<string> {
  const queue: Sendable[] = [];
  let isBehind = true;
  let wake = () => {};
  let nextBeat = pulse ? 0 : Number.POSITIVE_INFINITY;

  function listen(slice: readonly Arrival[]): void {
    queue.push(...slice.filter((arrival) => arrival.topic !== 'storyParts'));
    isBehind ||= queue.length > MOST_QUEUED;
    if (isBehind) queue.length = 0;
    wake();
  }

  function* send({ topic, record: { partition, offset, value } }: Sendable): Generator<string> {
    if (!isAhead({ [partition]: offset }, positions[topic])) return;
    positions[topic][partition] = offset;
    yield `id: ${idOf(positions)}\ndata: ${JSON.stringify(brief ? { ...value, data: undefined } : value)}\n\n`;
  }

  async function* catchUp(): AsyncGenerator<string> {
    isBehind = false;
    for (const topic of SENT) {
      const options = { after: { ...positions[topic] }, follow: false, signal };
      for await (const record of runtime.read(topics[topic] as Topic<StoryEvent | AlertEvent>, options)) {
        yield* send({ topic, record });
      }
    }
  }

  const staysQuiet = () =>
    new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, Math.min(QUIET, nextBeat - performance.now()), true).unref();
      wake = () => {
        clearTimeout(timer);
        resolve(false);
      };
    });

  model.listeners.add(listen);
  signal.addEventListener('abort', () => {
    model.listeners.delete(listen);
    wake();
  });
  yield `retry: 2000\nid: ${idOf(positions)}\n\n`;
  while (!signal.aborted) {
    if (performance.now() >= nextBeat) {
      nextBeat = performance.now() + HEARTBEAT;
      yield `event: heartbeat\ndata: ${JSON.stringify(pulse?.())}\n\n`;
    } else if (isBehind) yield* catchUp();
    else if (queue.length > 0) yield* send(queue.shift() as Sendable);
    else if (await staysQuiet()) yield ': still here\n\n';
  }
}
