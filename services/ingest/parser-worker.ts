import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../libs/platform/errors/index.ts';
import { FeedError, parseFeed, readPage } from '../../libs/sources/feeds/index.ts';

const jobs = { parseFeed, readPage };
export type Jobs = typeof jobs;

export interface Job {
  name: keyof Jobs;
  bytes: Uint8Array;
  options: Parameters<typeof parseFeed>[1];
}

/** An error's class does not survive the way between threads. */
export type Reply = { value: unknown } | { kind: FeedError['kind']; message: string };

async function perform({ name, bytes, options }: Job): Promise<Reply> {
  try {
    return { value: await jobs[name](Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options) };
  } catch (error) {
    return { kind: error instanceof FeedError ? error.kind : 'unknown', message: messageOf(error) };
  }
}

parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await perform(job)));
parentPort?.postMessage('ready');
