import { setTimeout } from 'node:timers/promises';
import type { Cluster } from './cluster.ts';
import type { ByTopic } from './kafkajs.ts';
import { byTopic, hasReached, idOf, type Offsets, type Partition, topicsOf } from './partition.ts';

const BOUNDS = {
  /** The first offset that is still kept. */
  start: { timestamp: -2, isolationLevel: 0 },
  /** After all that has been written. */
  end: { timestamp: -1, isolationLevel: 0 },
  /** After all that can be read: no transaction before it is open. */
  stable: { timestamp: -1, isolationLevel: 1 },
};

/** A live producer's transaction ends well within this. A dead one's is aborted, and holds nothing to wait for. */
const OPEN_TRANSACTION_GRACE = 5000;
const GRACE_STEP = 20;

function offsetsIn(responses: ByTopic<{ offset: string }>): Offsets {
  const offsets: Offsets = {};
  for (const { topic, partitions } of responses) {
    for (const { partition, offset } of partitions) {
      if (Number(offset) >= 0) offsets[idOf({ topic, partition })] = Number(offset);
    }
  }
  return offsets;
}

export function listOffsets(
  cluster: Cluster,
  partitions: readonly Partition[],
  bound: keyof typeof BOUNDS,
): Promise<Offsets> {
  const { timestamp, isolationLevel } = BOUNDS[bound];
  return cluster.persist(`find the ${bound} offsets of ${topicsOf(partitions).join(', ')}`, async () => {
    const answers = await cluster.callLeaders(partitions, (broker, led) =>
      broker.listOffsets({
        isolationLevel,
        topics: byTopic(led, ({ partition }) => ({ partition, timestamp })),
      }),
    );
    return offsetsIn(answers.flatMap(({ responses }) => responses));
  });
}

/** What a group's members last reported. A partition without a report is left out. */
export async function groupOffsets(
  cluster: Cluster,
  groupId: string,
  partitions: readonly Partition[],
): Promise<Offsets> {
  const topics = byTopic(partitions, ({ partition }) => ({ partition }));
  const { responses } = await cluster.persist(`read the offsets of the group ${groupId}`, () =>
    cluster.callCoordinator({ kind: 'group', id: groupId }, (broker) =>
      broker.offsetFetch({ groupId, topics }),
    ),
  );
  return offsetsIn(responses);
}

/**
 * Where to stop reading in order to see all that was committed before now, each transaction whole. A commit
 * is acknowledged a moment before its records can be read, so this waits for the transactions that look open.
 */
export async function committedEnds(cluster: Cluster, partitions: readonly Partition[]): Promise<Offsets> {
  const ends = await listOffsets(cluster, partitions, 'end');
  for (const deadline = Date.now() + OPEN_TRANSACTION_GRACE; ; await setTimeout(GRACE_STEP)) {
    const stable = await listOffsets(cluster, partitions, 'stable');
    if (hasReached(stable, ends, partitions) || Date.now() > deadline) return stable;
  }
}
