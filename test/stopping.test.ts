import { expect, it } from 'vitest';
import { Cli, withoutModel } from './support/cli.ts';
import { startSite } from './support/site.ts';

it('ends quietly when the reader of its output leaves', async () => {
  const rows = Array.from({ length: 500 }, (_, id) =>
    JSON.stringify({ id, title: `Item ${id}`, lang: 'en' }),
  );
  const cli = new Cli(['summarize', '-', '--group-by', 'id'], {
    input: rows.join('\n'),
    env: withoutModel(),
  });
  cli.child.stdout!.destroy();
  expect(await cli.ended).toMatchObject({ status: 0, stderr: '' });
});

it.each([
  ['while it starts', '/list.txt'],
  ['while it polls', '/rss'],
])('takes Ctrl-C %s for the end of a monitor, and for a failure of a single run', async (_, path) => {
  const site = await startSite({ [path]: () => undefined });
  async function interrupted(...flags: string[]) {
    const before = site.hits(path);
    const cli = new Cli(['run', '--only', 'ingest', '--port', '0', '--feeds', site.url(path), ...flags]);
    await expect.poll(() => site.hits(path), { timeout: 60_000 }).toBeGreaterThan(before);
    return cli.stop();
  }
  expect(await interrupted()).toMatchObject({ status: 0, stderr: expect.not.stringContaining('error') });
  expect(await interrupted('--once')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/error: stopped before the end\n$/),
  });
});
