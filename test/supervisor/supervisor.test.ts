import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { crosswire, MAIN } from '../support/cli.ts';
import { expectWholeHistory, storiesIn } from '../support/news.ts';
import { HANGS_AFTER, PATIENTLY, poisonedPlace, processesOf, rowsOf, TITLES } from './place.ts';

vi.setConfig({ testTimeout: 300_000 });

describe('what hangs or crashes a stage', () => {
  it.each([
    ['hang', 'handled alone, it computed for longer than hangsAfter allows'],
    ['crash', 'handled alone, it crashed (SIGABRT)'],
  ])('a record that makes it %s is set aside, and can be sent again', async (deed, cause) => {
    const place = await poisonedPlace({ record: [deed] });
    await place.publish('ferry', 'poison', 'bridge');
    const monitor = place.start();
    await monitor.printed(/sent to dead-letters/);
    await place.publish('bakery');
    await expect.poll(place.articles, PATIENTLY).toEqual(['bakery', 'bridge', 'ferry']);
    const letters = await place.command(['dead-letters', 'list']);
    expect(letters).toMatchObject([{ stage: 'cluster', key: 'poison', cause, resendable: true }]);

    place.mend();
    await place.command(['dead-letters', 'resend', letters[0].id]);
    await expect.poll(place.articles, PATIENTLY).toEqual(['bakery', 'bridge', 'ferry', 'poison']);
    expect(await place.command(['dead-letters', 'list'])).toEqual([]);
    expect((await monitor.stop()).status).toBe(0);
  });

  it('a story whose revision hangs is set aside, and is revised once it is sent again', async () => {
    const place = await poisonedPlace();
    // With this, every revision but a story's first waits for the tick that ends the run.
    place.env.CROSSWIRE_DEBOUNCE = '1h';
    const replay = (rows: string) => {
      writeFileSync(join(place.cwd, 'news.jsonl'), rows);
      return place.command(['replay', 'news.jsonl']);
    };
    await replay(rowsOf('ferry'));
    const [{ id }] = await storiesIn(place);
    place.poison({ story: ['hang'] });
    await replay(`${JSON.stringify({ id: 'more', title: `${TITLES.ferry} wall` })}\n${rowsOf('bridge')}`);
    expect(await place.articles()).toEqual(['bridge', 'ferry']);
    expect(await place.command(['dead-letters', 'list'])).toMatchObject([
      { stage: 'summarizer', origin: { topic: 'story' }, key: id },
    ]);

    place.mend();
    await place.command(['dead-letters', 'resend', '--all']);
    expect((await place.start('--once').ended).status).toBe(0);
    expect(await place.articles()).toEqual(['bridge', 'ferry', 'more']);
    await expectWholeHistory(place, await storiesIn(place));
  });

  it('ends the monitor if no record is the cause', async () => {
    const place = await poisonedPlace({ start: ['crash'] });
    expect(await place.start().ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('again and again, and no single record is the cause'),
    });
  });

  it('ends a replay from a pipe, which cannot be read twice', async () => {
    const { cwd, env } = await poisonedPlace({ record: ['crash'] });
    expect(await crosswire(['replay', '-'], { cwd, env, input: rowsOf('poison') })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Replay from a file'),
    });
  });
});

// In these the first run crashes, so the second handles its records one by one, and would blame the one in hand.
describe('no record is blamed', () => {
  it('for a sleep, or a wait for the disk', async () => {
    const place = await poisonedPlace({ record: ['crash', 'linger'] });
    await place.publish('ferry', 'poison');
    const monitor = place.start();
    await monitor.printed(/about to linger/);
    const processes = processesOf(monitor);
    for (const id of [monitor.child.pid!, processes.at(-1)!]) process.kill(id, 'SIGSTOP');
    await sleep(1.5 * HANGS_AFTER);
    monitor.child.kill('SIGCONT');
    await sleep(1.5 * HANGS_AFTER);
    place.mend();
    await expect.poll(place.articles, PATIENTLY).toEqual(['ferry', 'poison']);
    expect(processesOf(monitor)).toEqual(processes);
  });

  it('for a kill from outside', async () => {
    const place = await poisonedPlace({ record: ['crash', 'linger'] });
    await place.publish('ferry', 'poison');
    const monitor = place.start();
    await monitor.printed(/about to linger/);
    process.kill(processesOf(monitor).at(-1)!, 'SIGKILL');
    await monitor.ended;
    expect(monitor.child.signalCode).toBe('SIGKILL');
    place.mend();
    await place.start('--once').ended;
    expect(await place.articles()).toEqual(['ferry', 'poison']);
  });
});

// `ended` waits for the output to close, so for every process that has it: an orphan would keep it open.
describe('a supervised monitor', () => {
  it.each([
    ['SIGTERM', 'SIGTERM', 0],
    ['Ctrl-C, which reaches both processes', 'SIGINT', 0],
    ['a closed terminal', 'SIGHUP', null],
    ['a kill of the supervisor', 'SIGKILL', null],
  ] as const)('ends at %s, and leaves no process behind', async (_, signal, status) => {
    const place = await poisonedPlace();
    const monitor = place.start();
    await monitor.printed(/serving/);
    if (signal === 'SIGINT') process.kill(processesOf(monitor)[0]!, signal);
    expect(await monitor.stop(signal)).toMatchObject({
      status,
      stderr: expect.not.stringContaining('error'),
    });
  });

  it('ends at a second Ctrl-C while it hangs', async () => {
    const place = await poisonedPlace({ record: ['hang'] });
    place.env.CROSSWIRE_HANGS_AFTER = '1h';
    await place.publish('poison');
    const monitor = place.start();
    await monitor.printed(/about to hang/);
    const pressing = setInterval(() => monitor.child.kill('SIGINT'), 500);
    expect((await monitor.ended.finally(() => clearInterval(pressing))).status).toBe(130);
  });

  it('reads a descriptor that the shell opened for it', async () => {
    const place = await poisonedPlace();
    writeFileSync(join(place.cwd, 'news.jsonl'), rowsOf('ferry'));
    const script = 'cat news.jsonl | "$0" "$1" replay /dev/fd/3 3<&0 </dev/null';
    const options = { cwd: place.cwd, env: { ...process.env, ...place.env } };
    await promisify(execFile)('sh', ['-c', script, process.execPath, MAIN], options);
    expect(await place.articles()).toEqual(['ferry']);
  });
});
