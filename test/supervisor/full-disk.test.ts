import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Cli } from '../support/cli.ts';
import { describeNeeding } from '../support/needs.ts';
import { expectWholeHistory, storiesIn } from '../support/news.ts';
import { findProgram } from '../support/programs.ts';
import { startReceiver } from '../support/receiver.ts';
import { rss, startSite } from '../support/site.ts';
import { PATIENTLY, poisonedPlace, processesOf, TITLES } from './place.ts';

vi.setConfig({ testTimeout: 300_000 });

/** With a limit of one byte on the size of files, every write to the store is refused. */
function limitFiles(id: number, bytes: 1 | 'unlimited'): void {
  execFileSync('prlimit', ['--pid', String(id), `--fsize=${bytes}:`]);
}

async function startNewsroom(plan?: Record<string, string[]>) {
  const place = await poisonedPlace(plan);
  const listed = [TITLES.ferry];
  const site = await startSite({ '/rss': () => rss(listed) });
  const receiver = await startReceiver();
  const settings = {
    feeds: [{ url: site.url('/rss'), every: '1s' }],
    fullText: { enabled: false },
    alerts: [{ on: 'new-story', minPublishers: 1, to: ['desk'] }],
    destinations: { desk: { type: 'webhook', url: receiver.url } },
  };
  writeFileSync(join(place.cwd, 'crosswire.yaml'), JSON.stringify(settings));
  return { place, listed, receiver, monitor: new Cli(['run', '--port', '0'], place) };
}

const titlesOf = (stories: any[]) => stories.map(({ title }) => title.en.text).sort();

describeNeeding('prlimit', findProgram('prlimit') !== undefined, 'on a full disk, a monitor', () => {
  it('waits, says so, and goes on with nothing lost or repeated', async () => {
    const { place, listed, receiver, monitor } = await startNewsroom();
    const [, origin] = await monitor.printed(/serving (http:\/\/[\d.:]+)/);
    const served = async () => ((await (await fetch(`${origin}/api/v1/stories`)).json()) as any).items;
    await expect.poll(served, PATIENTLY).toHaveLength(1);
    const processes = processesOf(monitor);

    limitFiles(processes[0]!, 1);
    listed.push(TITLES.bridge, TITLES.bakery);
    await monitor.printed(/waiting: cannot use \S+store\.sqlite: the disk .*full/);
    expect(await served()).toHaveLength(1);

    limitFiles(processes[0]!, 'unlimited');
    await monitor.printed(/the wait is over/);
    listed.push(TITLES.poison);
    await expect.poll(served, PATIENTLY).toHaveLength(4);
    await expect.poll(() => receiver.posts, PATIENTLY).toHaveLength(3);
    expect((await monitor.stop()).status).toBe(0);
    expect(processesOf(monitor)).toEqual(processes);
    const stories = await storiesIn(place);
    expect(titlesOf(stories)).toEqual(listed.toSorted());
    await expectWholeHistory(place, stories);
  });

  it('waits at its start too', async () => {
    const { place, monitor } = await startNewsroom({ start: ['linger'] });
    await monitor.printed(/about to linger/);
    limitFiles(processesOf(monitor)[0]!, 1);
    place.mend();
    // The process that the supervisor starts next has no limit.
    await monitor.printed(/waiting: cannot use .*the disk .*full/);
    await expect.poll(async () => titlesOf(await storiesIn(place)), PATIENTLY).toEqual([TITLES.ferry]);
    expect((await monitor.stop()).status).toBe(0);
  });
});
