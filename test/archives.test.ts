import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gibberish } from '../libs/news/stories/fixtures/news.ts';
import { Cli, crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithKafka, freshPrefix } from './support/kafka.ts';
import { storiesIn } from './support/news.ts';
import { withStandIn } from './support/stand-in.ts';

const DAY = 86_400_000;
const STAGES = ['run', '--only', 'embed,cluster,summarizer,alerter', '--port', '0'];

/** Unrelated headlines, one every three days. Their ids are row numbers. */
const rows = (name: string, from: number, count: number) =>
  Array.from({ length: count }, (_, n) => ({
    id: n,
    title: gibberish(`${name}${n}`, 7),
    lang: 'en',
    source: `Outlet ${n % 4}`,
    published: new Date(from + n * 3 * DAY).toISOString(),
  }));
const lines = (all: object[]) => all.map((row) => `${JSON.stringify(row)}\n`).join('');
const [FIRST, SECOND] = [rows('first', Date.UTC(2020, 0), 60), rows('second', Date.UTC(2020, 6), 60)];

async function withArchives(env: NodeJS.ProcessEnv = {}) {
  const place = { cwd: temporaryFolder(), env: { ...(await withStandIn()), ...env } };
  async function run(...command: string[]) {
    const ended = await crosswire([...command, '--json'], place);
    expect(ended.status, ended.stderr).toBe(0);
    return ended.rows();
  }
  async function replay(name: string, articles: object[]) {
    writeFileSync(join(place.cwd, name), lines(articles));
    await run('replay', name);
  }
  await replay('first.jsonl', FIRST);
  await replay('second.jsonl', SECOND);
  const titles = async () =>
    (await storiesIn(place)).flatMap(({ articles }) => articles.map(({ title }: any) => title)).sort();
  return { place, run, replay, titles };
}

const titlesOf = (...all: { title: string }[][]) =>
  all.flatMap((some) => some.map(({ title }) => title)).sort();

describe('two archives over a year, whose ids are row numbers', () => {
  it('stay whole through a live run, while live news expires', async () => {
    const { place, run, titles } = await withArchives();
    const live = rows('live', Date.now() - 180 * DAY, 60).map((row) => ({ ...row, id: `live${row.id}` }));
    await crosswire(['publish', '-'], { ...place, input: lines(live) });
    await run(...STAGES, '--once');
    const kept = await titles();
    expect(kept).toEqual(expect.arrayContaining(titlesOf(FIRST, SECOND, live.slice(-5))));
    expect(kept).not.toContain(live[0].title);
  });

  it('take a correction in a story that has closed', async () => {
    const { place, replay } = await withArchives();
    const first = async () => (await storiesIn(place)).find(({ articles }) => articles[0].id === '0');
    const { revision } = await first();
    const title = `${FIRST[0].title} corrected`;
    await replay('errata.jsonl', [{ ...FIRST[0], title }]);
    expect(await first()).toMatchObject({
      status: 'closed',
      revision: revision + 1,
      title: { en: { text: title } },
    });
  });

  it('are forgotten by import, by dates and by id, and can be replayed again', async () => {
    const { place, run, replay, titles } = await withArchives();
    expect(await run('forget')).toMatchObject([
      { import: expect.stringMatching(/^first.jsonl@/), articles: 60 },
      { import: expect.stringMatching(/^second.jsonl@/), articles: 60 },
    ]);
    expect(await run('forget', '--import', 'second.jsonl', '--dry-run')).toMatchObject([{ stories: 60 }]);
    expect(await titles()).toEqual(titlesOf(FIRST, SECOND));
    expect(await run('forget', '--import', 'second.jsonl')).toMatchObject([{ stories: 60, articles: 60 }]);
    expect(await run('forget', '--since', '4 January 2020', '--until', '2020-01-10')).toMatchObject([
      { stories: 3 },
    ]);
    const { id } = (await storiesIn(place)).find(({ articles }) => articles[0].id === '0');
    expect((await crosswire(['forget', id], place)).stdout).toBe('Forgot 1 story with 1 article.\n');
    expect(await titles()).toEqual(titlesOf(FIRST.slice(4)));

    await replay('second.jsonl', SECOND);
    await replay('first.jsonl', FIRST);
    expect(await titles()).toEqual(titlesOf(FIRST, SECOND));
  });

  it('are forgotten beside a running monitor, and nothing is for a wrong name', async () => {
    const { place, run, titles } = await withArchives();
    await new Cli(STAGES, place).printed(/serving/);
    for (const wrong of [['nothing'], ['--import', 'third.jsonl'], ['--until', '01/02/2020']])
      expect((await crosswire(['forget', ...wrong], place)).stderr).toMatch(/^error: /);
    await run('forget', '--import', 'first.jsonl');
    expect(await titles()).toEqual(titlesOf(SECOND));
  });
});

describeWithKafka('an archive on Kafka', (broker) => {
  it('is forgotten', { timeout: 300_000 }, async () => {
    const { run, titles } = await withArchives({
      CROSSWIRE_BROKERS: broker.address,
      CROSSWIRE_PREFIX: freshPrefix(),
    });
    await run('forget', '--import', 'first.jsonl');
    expect(await titles()).toEqual(titlesOf(SECOND));
  });
});
