import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Names } from '../libs/news/subjects/index.ts';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime, type Runtime } from '../libs/stream/index.ts';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { StoryWriter } from './support/stories.ts';

async function news(runtime: Runtime) {
  const writer = new StoryWriter(runtime);
  const entities = [
    { id: new Names().idsOf('Benjamin Netanyahu')[0], name: 'Нетаньяху', spellings: ['Нетаньяху'] },
  ];
  const about = (topic: string, more = {}) => ({
    about: { topic, routine: false, countries: [], entities: [], ...more },
  });
  await writer.write(
    'speech',
    [{ title: 'Нетаньяху выступил', lang: 'ru' }],
    about('politics', { entities }),
  );
  await writer.write('cup', ['Vatican wins the cup', 'Cup goes to the Vatican'], about('sport'));
  await writer.write('ferry', ['Ferry sinks'], about('disaster'));
  await writer.write('boat', ['Boat sinks'], about('disaster'));
  await writer.merge('ferry', 'boat');
}

it('searches, tails and keeps watches and mutes beside a monitor, without the model, and in a backup', async () => {
  const [cwd, env] = [temporaryFolder(), withoutModel()];
  const folder = join(cwd, '.crosswire');
  const runtime = openEmbeddedRuntime({
    folder,
    retention: 1e9,
    telemetry: silentTelemetry(),
    exclusive: true,
  });
  onTestFinished(() => runtime.close());
  await news(runtime);
  const run = (...args: string[]) => crosswire(args, { cwd, env });
  const rows = async (...args: string[]) => {
    const ended = await run(...args, '--json');
    expect([ended.status, ended.stderr]).toEqual([0, '']);
    return ended.rows();
  };

  const stories = await rows('stories');
  expect(await rows('search', '-topic:sport', '-Vatican')).toEqual(
    ['boat', 'speech'].map((id) => stories.find((story) => story.id === id)),
  );
  expect(await rows('search', 'entity:Benjamin Netanyahu')).toMatchObject([{ id: 'speech' }]);
  expect(await rows('search', 'asdfghjkl')).toEqual([]);
  expect(await run('search', 'topic:sprot')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sport'),
  });
  const events = await rows('tail', 'summaries', '--no-follow', '--query', '-boat -Vatican lang:en');
  expect(events.map(({ id }) => id)).toEqual(['ferry.1', 'ferry.2']);

  await rows('watches', 'add', 'All', 'boat', '--alert', '--min-publishers', '2');
  await rows('watches', 'add', 'all', '-lang:ru');
  await rows('mutes', 'add', 'topic', 'sport');
  await rows('backup', 'copy');
  await rows('watches', 'remove', 'ALL');
  await rows('restore', 'copy', '--data', 'restored');
  expect((await run('watches', 'list', '--json')).stdout).toBe('');
  expect(await rows('watches', '--data', 'restored')).toMatchObject([
    { name: 'all', query: '-lang:ru', alerts: { minPublishers: 2 } },
  ]);
  const shown = await run('search', '--watch', 'all', '--no-muted', '--data', 'restored');
  expect(shown.stdout).toMatch(/Boat sinks[\s\S]*\n1 of 3 stories\.\n$/);
});
