import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { nameKey, topics } from '../../libs/events/index.ts';
import { Names, SubjectReader } from '../../libs/news/subjects/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../../libs/stream/index.ts';
import { assigned } from '../../test/support/assignments.ts';
import { openDesk } from './fixtures/desk.ts';
import { watchNames } from './names.ts';

const LINE = { id: 'bluewake', name: 'Bluewake Lines', spellings: ['蓝浪航运'], not: [] };

it('revises the open stories that a correction bears on, and no others', async () => {
  let names = new Names();
  const { send, timeline, revisions } = await openDesk(
    {},
    { names: { catchUp: async () => {}, current: () => names } },
  );
  await send(assigned('ferry', 'a', { lang: 'zh', title: '蓝浪航运的渡轮搁浅' }), assigned('other', 'b'));
  await timeline.drain();
  expect(revisions().map(({ about }) => about?.entities)).toEqual([[], []]);

  names = new Names([LINE]);
  await timeline.drain();
  const entity = { id: LINE.id, name: LINE.name, spellings: LINE.spellings };
  expect(revisions()).toMatchObject([{ id: 'ferry', revision: 2, about: { entities: [entity] } }]);

  names = new Names();
  await timeline.restart();
  await timeline.drain();
  expect(revisions()).toMatchObject([{ id: 'ferry', revision: 3, about: { entities: [] } }]);
});

it('reads each article once, however often its story is revised', async () => {
  const read = vi.spyOn(SubjectReader.prototype, 'read');
  onTestFinished(() => read.mockRestore());
  const { send, timeline, revisions } = await openDesk();
  for (const id of 'abcd') {
    await send(assigned('ferry', id));
    await timeline.drain();
    await timeline.restart();
  }
  expect(revisions()).toHaveLength(4);
  expect(read).toHaveBeenCalledTimes(4);
});

it('has the corrections of before its start, and follows the later ones', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'crosswire-names-'));
  const telemetry = silentTelemetry();
  const runtime = openEmbeddedRuntime({ folder, retention: 60_000, telemetry });
  const ending = new AbortController();
  onTestFinished(async () => {
    ending.abort();
    await runtime.close();
    rmSync(folder, { recursive: true });
  });
  await runtime.publish(topics.desk, [{ key: nameKey(LINE.id), value: { kind: 'name', ...LINE } }]);
  const names = watchNames(runtime, ending.signal, telemetry.log);
  await names.catchUp();
  expect(names.current().get(LINE.id)).toMatchObject({ name: LINE.name });
  await runtime.publish(topics.desk, [{ key: nameKey(LINE.id), value: null }]);
  await expect.poll(() => names.current().get(LINE.id), { timeout: 20_000 }).toBeUndefined();
});
