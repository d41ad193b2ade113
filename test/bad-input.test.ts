import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { Cli, crosswire, MAIN, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeNeeding } from './support/needs.ts';
import { expectWholeHistory, inventedNews, storiesIn } from './support/news.ts';
import { findProgram } from './support/programs.ts';
import { withStandIn } from './support/stand-in.ts';

function placeWith(files: Record<string, string>) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return { cwd, env: withoutModel() };
}

describe('bad input', () => {
  it.each([
    ['missing.jsonl', 'error: missing.jsonl: there is no such file\n'],
    ['empty.jsonl', /^error: empty.jsonl: it (is empty|holds no articles)\n$/],
  ])('%s gives one message, before any download or store', async (file, message) => {
    const place = placeWith({ 'empty.jsonl': '' });
    const { status, stdout, stderr } = await crosswire(['replay', file], place);
    expect(stderr).toMatch(message);
    expect([status, stdout, readdirSync(place.cwd)]).toEqual([1, '', ['empty.jsonl']]);
  });

  it('names a bad row by file and line, and takes the others', async () => {
    const place = placeWith({ 'news.jsonl': '{"title":"One"}\n{"title":\n{"title":"Three"}\n' });
    const { status, stderr } = await crosswire(['publish', 'news.jsonl'], place);
    expect(stderr).toMatch(/^error: news.jsonl:2: .*\n$/);
    expect(status).toBe(1);
    const articles = (await crosswire(['tail', 'articles', '--no-follow', '--json'], place)).rows();
    expect(articles.map(({ title }) => title)).toEqual(['One', 'Three']);
  });

  it('stops a replay that has no model, and names the cause', async () => {
    const { status, stderr } = await crosswire(
      ['replay', 'news.jsonl'],
      placeWith({ 'news.jsonl': inventedNews(1) }),
    );
    expect(stderr).toMatch(/^error: The model is not on this machine.*--model/m);
    expect(status).toBe(1);
  });

  it.each([
    [
      ['stories'],
      'error: crosswire.yaml:1: langauges: unknown setting; did you mean languages?\n',
      'langauges: [en]',
    ],
    [['stories', '--port', 'many'], /^error: --port: port: .*\n$/, ''],
    [['run', '--only', 'sumarizer'], /Did you mean summarizer\?/, ''],
    [['tail', 'sumaries'], /did you mean summaries\?/, ''],
  ])('%j with a wrong setting or word is wrong usage', async (command, message, config) => {
    const { status, stderr } = await crosswire(command, placeWith({ 'crosswire.yaml': config }));
    expect(stderr).toMatch(message);
    expect(status).toBe(2);
  });

  it('makes no store at a mistyped folder, and says that there is none', async () => {
    const cwd = temporaryFolder();
    for (const command of [['stories'], ['stories', 'abc'], ['tail', 'alerts', '--no-follow']]) {
      const { stderr } = await crosswire([...command, '--data', 'stroe'], { cwd });
      expect(stderr).toContain('there is no store at stroe');
    }
    expect(readdirSync(cwd)).toEqual([]);
  });

  it('follows a store that is made after it began', async () => {
    const cwd = temporaryFolder();
    const tail = new Cli(['tail', 'articles', '--data', 'soon'], { cwd });
    await tail.printed(/waiting for one/);
    await crosswire(['publish', '-', '--data', 'soon'], { cwd, input: '{"title":"First light"}' });
    await tail.printed(/First light/);
    expect((await tail.stop()).status).toBe(0);
  });

  it('says that there is no such story', async () => {
    expect(await crosswire(['stories', 'abc'])).toMatchObject({
      status: 1,
      stderr: 'error: .crosswire has no story abc\n',
    });
  });
});

describeNeeding('bash', findProgram('bash') !== undefined, 'a disk that takes no more', () => {
  it('gives one message, and the same command finishes the work later', async () => {
    const place = { ...placeWith({ 'news.jsonl': inventedNews(300) }), env: await withStandIn() };
    await crosswire(['publish', 'news.jsonl'], place);
    const command = ['run', '--once', '--only', 'embed,cluster,summarizer,alerter', '--port', '0'];
    const limited = ['-c', 'ulimit -f 700 && exec "$@"', '-', process.execPath, MAIN, ...command];
    const env = { ...process.env, ...place.env, CROSSWIRE_LOG_LEVEL: 'error' };
    const full = await promisify(execFile)('bash', limited, { cwd: place.cwd, env }).catch((error) => error);
    expect(full.stderr).toMatch(/^error: cannot use .*store.sqlite: the disk .*full.*\n$/);
    expect(full.code).toBe(1);

    expect((await crosswire(command, place)).status).toBe(0);
    const stories = await storiesIn(place);
    expect(stories.flatMap(({ articles }) => articles)).toHaveLength(300);
    await expectWholeHistory(place, stories);
  });
});
