import { setImmediate } from 'node:timers/promises';
import {
  type AlertEvent,
  type StoryEvent,
  type StoryPart,
  type Topic,
  topics,
} from '../../../libs/events/index.ts';
import type { Runtime, StoredRecord } from '../../../libs/stream/index.ts';
import { isAhead, type Marks, type Positions } from './marks.ts';

/** The most records in one commit: a few milliseconds of the thread that the stages share. */
const SLICE = 128;
/** A slice that is not full waits this long for more, so that a busy stream costs few commits. */
const LINGER = 100;
/** Kafka keeps the record of a removal this long, so a read model that was away for longer may have missed some. */
const REMOVALS_KEPT = 7 * 86_400_000;

export type Arrival =
  | { topic: 'storyParts'; record: StoredRecord<StoryPart | null> }
  | { topic: 'summaries'; record: StoredRecord<StoryEvent> }
  | { topic: 'alerts'; record: StoredRecord<AlertEvent> };

const FOLLOWED = ['storyParts', 'summaries', 'alerts'] as const;

export interface Following {
  runtime: Runtime;
  from: Positions;
  /** Commits the records together with the positions that they lead to. */
  commit(slice: readonly Arrival[], positions: Positions): void;
  onCaughtUp(): void;
  signal: AbortSignal;
}

/** Hands over the three topics in slices, until the signal. Rejects if a reading or a commit fails. */
export async function follow({ runtime, from, commit, onCaughtUp, signal }: Following): Promise<void> {
  const failed = new AbortController();
  const ending = AbortSignal.any([signal, failed.signal]);
  const positions = structuredClone(from);
  const slice: Arrival[] = [];
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    try {
      if (slice.length > 0 && !ending.aborted) commit(slice.splice(0), positions);
    } catch (error) {
      failed.abort(error);
    }
  }

  async function read(topic: Arrival['topic'], toTheEnd: boolean): Promise<void> {
    const options = { after: { ...positions[topic] }, follow: !toTheEnd, signal: ending };
    for await (const record of runtime.read(topics[topic] as Topic, options)) {
      positions[topic][record.partition] = record.offset;
      const length = slice.push({ topic, record } as Arrival);
      if (length === 1) timer = setTimeout(flush, LINGER);
      if (length < SLICE) continue;
      flush();
      await setImmediate();
    }
  }

  const readAll = (toTheEnd: boolean) =>
    Promise.all(FOLLOWED.map((topic) => read(topic, toTheEnd).catch((error) => failed.abort(error))));
  await readAll(true);
  flush();
  if (!ending.aborted) onCaughtUp();
  await readAll(false);
  clearTimeout(timer);
  failed.signal.throwIfAborted();
}

/** Whether the store goes on from what was taken from it: it may since have been emptied, or restored. */
export async function continues(runtime: Runtime, marks: Marks, signal: AbortSignal): Promise<boolean> {
  const { positions } = marks;
  const witness = marks.get('witness');
  if (!witness || Date.now() - witness.time > REMOVALS_KEPT) return false;
  for (const topic of FOLLOWED) {
    if (isAhead(positions[topic], await runtime.end(topics[topic]))) return false;
  }
  const after = {
    ...(await runtime.end(topics.summaries)),
    [witness.partition]: String(Number(witness.offset) - 1),
  };
  for await (const { partition, offset, time, key } of runtime.read(topics.summaries, {
    after,
    follow: false,
    signal,
  })) {
    if (partition === witness.partition)
      return offset === witness.offset && time === witness.time && key === witness.key;
  }
  return false;
}

/** The time of the oldest record that the topic still has; infinity if it has none. */
export async function oldestOn(runtime: Runtime, topic: Topic, signal: AbortSignal): Promise<number> {
  const end = await runtime.end(topic);
  let oldest = Number.POSITIVE_INFINITY;
  for (const wanted of Object.keys(end)) {
    const after = Object.fromEntries(Object.entries(end).filter(([partition]) => partition !== wanted));
    for await (const { partition, time } of runtime.read(topic, { after, follow: false, signal })) {
      oldest = Math.min(oldest, time);
      if (partition === Number(wanted)) break;
    }
  }
  return oldest;
}
