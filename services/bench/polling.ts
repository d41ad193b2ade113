import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Failure } from '../../libs/platform/errors/index.ts';
import { listFeeds, syncFeeds } from '../../libs/sources/feed-list/index.ts';
import { settingsSchema } from '../monitor/config/index.ts';
import { costOf, type Rows, spread } from './measure.ts';
import type { ServedFeed } from './polling-servers.ts';
import type { Rig } from './rig.ts';

const FEEDS = 2000;
const ROUNDS = 3;
/** A poll is on schedule when it comes within this share of the interval after its time. */
const TOLERANCE = 0.1;

/** Whether feeds are polled on schedule while a tenth of them hang or fail, by what their servers see. */
export async function* polling({ signal, size = FEEDS, settings, runtime, start }: Rig): Rows {
  const every = settings.polling.shortest;
  const servers = fork(new URL('polling-servers.js', import.meta.url), [`${size}`], { silent: true });
  const ended = once(servers, 'exit').then(() => {
    throw new Failure('the servers ended. They need 127.0.1.1 and up, which macOS does not have by default');
  });
  const served = async (): Promise<ServedFeed[]> =>
    (await Promise.race([once(servers, 'message'), ended]))[0];
  try {
    const own = (await served()).map(({ url }) => ({ url, every: `${every}ms` }));
    const { feeds, fullText } = settingsSchema.parse({ feeds: own, fullText: { enabled: false } });
    await syncFeeds(runtime, Object.assign(settings, { feeds, fullText }));
    const began = Date.now();
    const rounds = () => setTimeout((ROUNDS - TOLERANCE) * every, undefined, { signal });
    yield { what: 'all rounds', ...(await costOf(() => start(['ingest']).then(rounds))) };
    servers.send('report');
    const all = await served();

    const timesOf = (faulty: boolean) =>
      all.filter(({ isFaulty }) => isFaulty === faulty).map(({ times }) => times);
    const delays = timesOf(false).map((times) =>
      times.slice(1).map((time, at) => Math.max(0, time - (times[at] ?? 0) - every)),
    );
    const punctual = delays.filter(
      (late) => late.length === ROUNDS - 1 && Math.max(...late) <= TOLERANCE * every,
    );
    const retried = timesOf(true).filter((times) => Math.max(...times) - Math.min(...times) > every / 2);
    const failing = (await listFeeds(runtime)).filter(({ state }) => state === 'failing');
    yield { what: 'healthy, and on schedule', feeds: punctual.length, of: delays.length };
    yield { what: 'faulty, and tried again', feeds: retried.length, of: all.length - delays.length };
    yield { what: 'listed as failing', feeds: failing.length, of: all.length - delays.length };
    yield { what: 'first polls, after', ...spread(all.map(({ times }) => Math.min(...times) - began)) };
    yield { what: 'later polls, late by', ...spread(delays.flat()) };
  } finally {
    servers.kill();
  }
}
