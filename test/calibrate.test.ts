import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { madeUpNews, REPORTS } from '../libs/news/stories/fixtures/news.ts';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithLlama, startLlama } from './support/llama.ts';
import { describeWithModel } from './support/model.ts';
import { withStandIn } from './support/stand-in.ts';

function folderWith(files: Record<string, object[]>): string {
  const folder = temporaryFolder();
  for (const [name, rows] of Object.entries(files)) {
    writeFileSync(join(folder, name), rows.map((row) => JSON.stringify({ lang: 'en', ...row })).join('\n'));
  }
  return folder;
}

describe('eval stories', () => {
  const rows = [
    ...REPORTS.ferry.map((title) => ({ title, story: 'ferry' })),
    { title: 'Un navire chavire au large \u001b[31m', lang: 'fr', story: 'ferry' },
    { title: REPORTS.bank[0], story: null },
  ];
  const evaluate = async (...flags: string[]) =>
    crosswire(['eval', 'stories', 'news.jsonl', ...flags], {
      cwd: folderWith({ 'news.jsonl': rows }),
      env: await withStandIn(),
    });

  it('scores the labelled articles beside the baselines', async () => {
    expect((await evaluate('--json')).rows()).toMatchObject([
      {
        articles: 5,
        labelled: 4,
        bCubed: { precision: 1, recall: 0.625 },
        byLanguagePair: { 'en-en': { pairs: 3, f1: 1 }, 'en-fr': { pairs: 3, f1: 0 } },
        baselines: { 'every article alone': { bCubed: { recall: 0.25 } } },
        splits: [{ pairs: 3 }],
      },
    ]);
  });

  it('shows a person the worst split, as plain text', async () => {
    const { stdout } = await evaluate();
    expect(stdout).toMatch(/Worst splits\n.*3 wrong pairs, 2 parts\n.*Maribel.*\n.*Un navire/);
    expect(stdout).not.toContain('\u001b');
  });

  it('says so when there are no labels', async () => {
    expect(await evaluate('--label', 'event')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('news.jsonl: no article has a "event"'),
    });
  });
});

it.each([[[]], [['--by-words', '--no-table']]])('eval subjects scores a folder, with %j', async (flags) => {
  const cwd = folderWith({
    'articles.jsonl': [{ id: 'a', title: 'Daily horoscope: what the stars say for your zodiac sign today' }],
    'labels.jsonl': [{ id: 'a', topic: 'lifestyle', routine: true, countries: [] }],
  });
  const ended = await crosswire(['eval', 'subjects', '.', '--json', ...flags], {
    cwd,
    env: await withStandIn(),
  });
  expect(ended.rows()).toMatchObject([{ labelled: 1, routineRecall: 1 }]);
});

describe('calibrate', () => {
  it('leaves a parameter file that is there, and says so before it does any work', async () => {
    const cwd = folderWith({ 'parameters.json': [{ mine: true }] });
    const ended = await crosswire(['calibrate', 'news.jsonl'], { cwd, env: withoutModel() });
    expect(ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/parameters.json exists.*--force/),
    });
    expect(readFileSync(join(cwd, 'parameters.json'), 'utf8')).toContain('mine');
  });

  it('refuses a folder that is not there before it does any work', async () => {
    const ended = await crosswire(['calibrate', 'news.jsonl', '--out', 'nowhere/mine.json'], {
      env: withoutModel(),
    });
    expect(ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cannot write nowhere/mine.json'),
    });
  });
});

describeWithModel('calibrate for another encoder', () => {
  describeWithLlama('on a llama.cpp server', () => {
    it('needs no labels, and its file alone is accepted for that encoder', async () => {
      const { url } = await startLlama();
      const cwd = folderWith({
        'unlabelled.jsonl': madeUpNews('a', 60).map(({ id, title }) => ({ id, title })),
        'labelled.jsonl': madeUpNews('b', 20),
      });
      writeFileSync(
        join(cwd, 'crosswire.yaml'),
        `encoder: { threads: 1, server: { url: ${url}, model: tiny } }`,
      );
      const evaluate = ['eval', 'stories', 'labelled.jsonl', '--json', '--no-baselines'];

      const refused = await crosswire(evaluate, { cwd });
      expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/fitted for .*, not tiny/) });
      expect(await crosswire(['calibrate', 'unlabelled.jsonl'], { cwd })).toMatchObject({ status: 0 });
      expect(existsSync(join(cwd, 'parameters.json'))).toBe(true);
      const [{ bCubed }] = (
        await crosswire([...evaluate, '--parameters', 'parameters.json'], { cwd })
      ).rows();
      expect(bCubed.f1).toBeGreaterThan(0.75);
    });
  });
});
