import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { STORE_FORMAT } from '../libs/stream/embedded/format.ts';
import { SqliteFile } from '../libs/stream/sqlite/index.ts';
import { Cli, crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { expectWholeHistory, inventedNews, membersOf, storiesIn } from './support/news.ts';

const ONE_THREAD = { CROSSWIRE_ENCODER_THREADS: '1' };

/** A folder with a store of one article, and its backup `copy`. */
async function backedUp(): Promise<string> {
  const cwd = temporaryFolder();
  await crosswire(['publish', '-'], { cwd, input: inventedNews(1) });
  const { rows } = await crosswire(['backup', 'copy', '--json'], { cwd });
  expect(rows()).toEqual([
    { file: 'copy', data: '.crosswire', bytes: readFileSync(join(cwd, 'copy')).length },
  ]);
  return cwd;
}

it('overwrites neither a file nor a store', async () => {
  const cwd = await backedUp();
  const before = readFileSync(join(cwd, 'copy'));
  expect((await crosswire(['backup', 'copy'], { cwd })).stderr).toContain('copy exists already');
  const { status, stderr } = await crosswire(['restore', 'copy'], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining('holds a store already')]);
  expect(readFileSync(join(cwd, 'copy'))).toEqual(before);
  expect(readdirSync(cwd).sort()).toEqual(['.crosswire', 'copy']);
});

it('restores only a whole backup of a format that it knows', async () => {
  const cwd = await backedUp();
  const whole = readFileSync(join(cwd, 'copy'));
  writeFileSync(join(cwd, 'short'), whole.subarray(0, whole.length / 2));
  writeFileSync(join(cwd, 'garbled'), Buffer.from(whole).fill(7, 4096, 8192));
  writeFileSync(join(cwd, 'text'), inventedNews(1));
  writeFileSync(join(cwd, 'empty'), '');
  const migrations = [...STORE_FORMAT.migrations, 'CREATE TABLE later (id)'];
  new SqliteFile(join(cwd, 'later'), { role: 'store', migrations }).close();
  const causes = {
    short: 'damaged',
    garbled: 'damaged',
    text: 'not an SQLite file',
    empty: 'is empty',
    later: 'upgrade it',
    missing: 'does not exist',
  };
  for (const [file, cause] of Object.entries(causes)) {
    const { status, stderr } = await crosswire(['restore', file, '--data', 'new'], { cwd });
    expect([status, stderr], file).toEqual([1, expect.stringContaining(cause)]);
    expect(existsSync(join(cwd, 'new'))).toBe(false);
  }
});

it.each([
  [[], 1, 'holds no store'],
  [['--brokers', '127.0.0.1:9'], 2, 'topics and state are on Kafka'],
])('says why there is nothing to back up with %j', async (flags, expected, cause) => {
  const { status, stderr } = await crosswire(['backup', 'copy', ...flags]);
  expect([status, stderr]).toEqual([expected, expect.stringContaining(cause)]);
});

describeWithModel('with the model', () => {
  it('goes on from a backup taken during the work, to the same stories', { timeout: 400_000 }, async () => {
    const [original, restored] = [temporaryFolder(), temporaryFolder()];
    const env = { ...ONE_THREAD, CROSSWIRE_PORT: '0' };
    const stages = ['run', '--only', 'embed,cluster,summarizer,alerter'];
    await crosswire(['publish', '-'], { cwd: original, input: inventedNews(300) });
    const monitor = new Cli(stages, { cwd: original, env });
    await new Cli(['tail', 'summaries', '--from-start', '--json'], { cwd: original }).printed(
      /story\.created/,
    );
    expect((await crosswire(['backup', join(restored, 'copy')], { cwd: original })).status).toBe(0);
    await monitor.stop();

    expect((await crosswire(['restore', 'copy'], { cwd: restored })).status).toBe(0);
    expect(await storiesIn({ cwd: restored })).not.toEqual([]);
    for (const cwd of [original, restored]) await crosswire([...stages, '--once'], { cwd, env });
    const stories = await storiesIn({ cwd: restored });
    expect(stories.flatMap(({ articles }) => articles)).toHaveLength(300);
    expect(membersOf(stories)).toEqual(membersOf(await storiesIn({ cwd: original })));
    await expectWholeHistory({ cwd: restored }, stories);
  });

  it('keeps a closed story searchable for 30 days of news, and then lets it go', {
    timeout: 400_000,
  }, async () => {
    const place = { cwd: temporaryFolder(), env: { ...ONE_THREAD, CROSSWIRE_PORT: '0' } };
    const row = (title: string, day: number) =>
      JSON.stringify({ title, lang: 'en', published: new Date(Date.UTC(2020, 0, 1 + day)) });
    // Event time moves once several articles agree.
    const newsOf = (day: number) =>
      ['Markets', 'Chess', 'Opera', 'Bees'].map((word) => row(`${word}, day ${day}`, day));
    // As live news: what `replay` brings stays until it is forgotten.
    async function bring(rows: string[]) {
      await crosswire(['publish', '-'], { ...place, input: rows.join('\n') });
      await crosswire(['run', '--once', '--only', 'embed,cluster,summarizer,alerter'], place);
    }
    await bring([row('Zeppelin lands in Valdera', 0), ...newsOf(0), ...newsOf(4)]);
    await bring(newsOf(33));

    const [, address] = await new Cli(['run', '--only', 'api'], place).printed(/serving (http:[\d./:]+)/);
    const expectFound = (statuses: string[]) =>
      vi.waitFor(async () => {
        const { items } = await (await fetch(`${address}api/v1/stories?q=zeppelin`)).json();
        const found = items.filter((item: any) => JSON.stringify(item).includes('Zeppelin'));
        expect(found.map(({ status }: any) => status)).toEqual(statuses);
      }, 100_000);
    await expectFound(['closed']);
    await bring(newsOf(35));
    await expectFound([]);
    expect(JSON.stringify(await storiesIn(place))).not.toContain('Zeppelin');
  });
});
