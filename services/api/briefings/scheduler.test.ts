import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { DEMO_TAG, feedKey, topics, toTime } from '../../../libs/events/index.ts';
import { storiesIn } from '../../../libs/news/briefings/index.ts';
import { silentTelemetry } from '../../../libs/platform/telemetry/index.ts';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { hoursAgo } from '../../../test/support/stories.ts';
import { Desk } from '../desk/index.ts';
import { eventually, openStore } from '../fixtures/served.ts';
import { ReadModel } from '../model/index.ts';
import { Retries } from '../retries.ts';
import { Translating } from '../translating.ts';
import { Scheduler } from './scheduler.ts';
import { briefingsSetting, type Schedule } from './settings.ts';

const MINUTE = 60_000;
const setClock = (time: string) => vi.setSystemTime(`2030-01-${time}Z`);

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date('2030-01-01T15:00Z') }));
afterEach(() => void vi.useRealTimers());

async function openNewsroom(given: object = {}) {
  const { runtime, writer } = openStore();
  const [telemetry, closing] = [silentTelemetry(), new AbortController()];
  onTestFinished(() => closing.abort());
  const [{ log }, { signal }] = [telemetry, closing];
  const [desk, retries] = [new Desk(runtime, {}), new Retries(log, signal)];
  const options = { runtime, desk, telemetry, retries, signal, readers: ['en'], retention: 1e12 };
  const model = new ReadModel({ ...options, folder: temporaryFolder(), encoder: () => undefined });
  await eventually(() => model.caughtUp).toBe(true);
  const translating = new Translating({ model, translator: undefined, log, signal });
  const settings = { languages: ['en'], publicUrl: 'http://desk.test' };
  const schedule = briefingsSetting.parse([{ to: ['desk'], timeZone: 'UTC', ...given }])[0] as Schedule;
  const start = () => new Scheduler({ model, desk, runtime, retries, translating, settings }, log, signal);

  return {
    ...{ model, start },
    /** The schedulers are awake for this long. */
    async run(minutes: number, ...schedulers: Scheduler[]) {
      for (let left = minutes * MINUTE; left > 0; left -= 20_000) {
        await Promise.all(schedulers.map((scheduler) => scheduler.look(schedule, Date.now())));
        vi.setSystemTime(Date.now() + 20_000);
      }
    },
    async report(id: string, hours: number, fields = {}) {
      await writer.write(
        id,
        [1, 2, 3].map((n) => ({ title: `${id} ${n}`, published: hoursAgo(hours), ...fields })),
      );
      const end = await runtime.end(topics.storyParts);
      while (model.positions.storyParts[0] !== end[0]) await new Promise((go) => setTimeout(go, 20));
    },
    poll(name: string, state: 'ok' | 'failing', fields = {}) {
      const [url, lastPoll] = [`https://${name}.test/rss`, hoursAgo(0)];
      const status = {
        url,
        state,
        lastPoll,
        nextPoll: hoursAgo(-1),
        failures: 0,
        lastSuccess: lastPoll,
        ...fields,
      };
      return runtime.publish(topics.feedStatus, [{ key: feedKey(url), value: status }]);
    },
    async made() {
      const found = [];
      for await (const { key, value } of runtime.read(topics.briefings, { follow: false })) {
        if (value?.kind !== 'period') continue;
        const { data, id } = value.event;
        found.push({ ...data, key, id, told: storiesIn(data).map((story) => `${story.id} ${story.part}`) });
      }
      return found;
    },
  };
}

it('makes none at its first start, one for a period across restarts, and one for all that were missed', async () => {
  const { start, run, report, made } = await openNewsroom();
  await report('flood', 1);
  await report('fiction', 1, { tags: [DEMO_TAG] });
  await run(2, start());
  expect(await made()).toEqual([]);

  setClock('02T07:03');
  for (const _ of [1, 2, 3]) await run(2, start());
  expect(await made()).toMatchObject([{ key: 'briefing/2030-01-02T07:00:00.000Z', told: ['flood new'] }]);

  setClock('06T09:00');
  await report('strike', 70);
  await report('flood', 30);
  await run(20, start());
  const [first, second, ...more] = await made();
  expect(second).toMatchObject({ key: 'briefing/2030-01-06T07:00:00.000Z', since: first?.until });
  expect([second?.told, more]).toEqual([['strike new', 'flood changed'], []]);
});

it('is on time in a monitor that stays up, and its copies agree on key and id', async () => {
  const { start, run, made, poll } = await openNewsroom();
  setClock('02T06:45');
  await poll('ledger', 'ok');
  await run(20, start(), start());
  const all = await made();
  expect(new Set(all.map(({ key, id }) => key + id)).size).toBe(1);
  expect(all[0]?.until).toBe('2030-01-02T07:00:00.000Z');
});

it('waits after a sleep for the network, the polls and their articles', async () => {
  const { start, run, report, made, poll } = await openNewsroom();
  const [scheduler, lastSuccess] = [start(), hoursAgo(0)];
  await poll('ledger', 'ok');
  await run(1, scheduler);
  setClock('02T08:00');
  await run(2, scheduler);
  await poll('ledger', 'failing', { lastSuccess });
  await run(40, scheduler);
  await poll('ledger', 'ok', { lastNewItem: hoursAgo(0) });
  await run(3, scheduler);
  expect(await made()).toEqual([]);

  await report('quake', 5);
  await run(1, scheduler);
  expect(await made()).toMatchObject([{ told: ['quake new'], notes: [] }]);
});

it('goes without feeds that stay away, says so, and makes up for it when they are back', async () => {
  const { start, run, report, made, poll } = await openNewsroom();
  const scheduler = start();
  await poll('ledger', 'failing');
  await run(1, scheduler);
  setClock('02T07:00');
  await run(182, scheduler);
  expect(await made()).toMatchObject([
    { told: [], notes: [expect.stringMatching(/^1 of 1 feed could not/)] },
  ]);

  setClock('03T07:00');
  await run(182, scheduler);
  setClock('04T07:00');
  await poll('ledger', 'ok');
  await report('quake', 60);
  await run(2, scheduler);
  expect((await made())[2]?.told).toEqual(['quake new']);
});

it('tells what changed in a told story while the feeds were away, or came late, and only once', async () => {
  const { start, run, report, made, poll } = await openNewsroom();
  const scheduler = start();
  await run(1, scheduler);
  await report('flood', 1);
  setClock('02T07:00');
  await run(2, scheduler);

  await poll('ledger', 'failing');
  setClock('03T07:00');
  await run(182, scheduler);
  for (const [day, hoursBefore] of [['04', 30], ['05', 25], ['06']] as const) {
    setClock(`${day}T07:00`);
    await poll('ledger', 'ok');
    if (hoursBefore) await report('flood', hoursBefore);
    await run(2, scheduler);
  }
  const all = await made();
  expect(all.map(({ told }) => told)).toEqual([['flood new'], [], ['flood changed'], ['flood changed'], []]);
  expect(all.flatMap(storiesIn).map(({ added }) => added.articles)).toEqual([3, 3, 3]);
});

it('does not wait for feeds that have long been broken', async () => {
  const { start, run, made, poll } = await openNewsroom();
  setClock('02T06:59');
  await poll('ledger', 'ok');
  for (const name of ['a', 'b']) await poll(name, 'failing', { lastSuccess: undefined });
  await run(2, start());
  expect(await made()).toMatchObject([{ notes: [expect.stringMatching(/^2 of 3 feeds/)] }]);
});

it('makes none from a read model that is behind, however long that lasts', async () => {
  const { start, run, report, made, model } = await openNewsroom();
  const scheduler = start();
  await run(1, scheduler);
  const before = model.positions;
  await report('flood', 0);
  const behind = vi.spyOn(model, 'positions', 'get').mockReturnValue(before);
  setClock('02T07:00');
  await run(200, scheduler);
  expect(await made()).toEqual([]);
  behind.mockRestore();
  await run(1, scheduler);
  expect(await made()).toHaveLength(1);
});

it('goes on after a clock that was years ahead', async () => {
  const { start, run, made } = await openNewsroom();
  const scheduler = start();
  await run(1, scheduler);
  for (const time of ['2030-01-02T07:00Z', '2039-01-01T08:00Z', '2030-01-02T09:00Z', '2030-01-03T07:00Z']) {
    vi.setSystemTime(time);
    await run(2, scheduler);
  }
  expect((await made()).map(({ until }) => until.slice(0, 10))).toEqual([
    '2030-01-02',
    '2039-01-01',
    '2030-01-03',
  ]);
});

it('says that a watch of its schedule is gone', async () => {
  const { start, run, made } = await openNewsroom({
    watches: ['Ports'],
    at: [toTime(Date.now() + MINUTE).slice(11, 16)],
  });
  await run(3, start());
  expect(await made()).toMatchObject([{ notes: [expect.stringContaining('no watch named Ports')] }]);
});
