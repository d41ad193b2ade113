import { setTimeout } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import type { Cluster } from './cluster.ts';
import type { Generation } from './kafkajs.ts';
import type { PacemakerData } from './pacemaker.ts';

const { access, interval, limit } = workerData as PacemakerData;
const lastHeard = new Map<string, { generation: Generation; at: number }>();
let cluster: Cluster | undefined;

parentPort?.on('message', (generation: Generation) => {
  lastHeard.set(generation.groupId, { generation, at: Date.now() });
});

/** Most processes never need this, and are spared a second kafkajs. */
async function connect(): Promise<Cluster> {
  const ignore = () => {};
  const { Cluster } = await import('./cluster.ts');
  return new Cluster({ ...access, log: { debug: ignore, info: ignore, warn: ignore, error: ignore } });
}

function beat(through: Cluster, generation: Generation): Promise<unknown> {
  return through.attempt('send a heartbeat', () =>
    through.callCoordinator({ kind: 'group', id: generation.groupId }, (broker) =>
      broker.heartbeat(generation),
    ),
  );
}

for (;;) {
  await setTimeout(interval);
  for (const { generation, at } of lastHeard.values()) {
    const silence = Date.now() - at;
    if (silence < 2 * interval || silence > limit) continue;
    cluster ??= await connect();
    // Whatever the answer is, the main thread will get it too, and act on it.
    await beat(cluster, generation).catch(() => {});
  }
}
