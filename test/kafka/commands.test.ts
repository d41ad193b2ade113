import { execFile, spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Cli, crosswire } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { describeWithKafka, freshPrefix } from '../support/kafka.ts';
import { describeWithModel } from '../support/model.ts';
import { describeNeeding } from '../support/needs.ts';
import { findProgram } from '../support/programs.ts';
import { validatorOf } from '../support/schemas.ts';
import { PATIENTLY } from './world.ts';

const run = promisify(execFile);
const ARCHIVES = readdirSync('demo').flatMap((name) => (name.endsWith('.xml') ? resolve('demo', name) : []));
const [WRITING, WITH_KCAT, WITH_KAFKAJS] = [
  ...readFileSync('docs/subscribing.md', 'utf8').matchAll(/^```\w+\n(.*?)^```/gms),
].map(([, code]) => code!);

vi.setConfig({ testTimeout: 400_000 });

/** Each in an empty folder of its own, unless it names one: nothing but the broker is shared. */
async function rowsOf(...args: string[]): Promise<any[]> {
  const ended = await crosswire([...args, '--json']);
  expect(ended.status, ended.stderr).toBe(0);
  return ended.rows();
}

const membersIn = (stories: any[]) =>
  Object.fromEntries(
    stories.map(({ id, articles }) => [id, articles.map((article: any) => article.id).sort()]),
  );

/** A subscriber's project, with the example in it. */
function project(): string {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/crosswire'));
  for (const name of ['kafkajs', '@types'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  writeFileSync(join(folder, 'follow.mjs'), WITH_KAFKAJS!);
  return folder;
}

it('has types by which the example checks, and a wrong field does not', async () => {
  const cwd = project();
  writeFileSync(join(cwd, 'wrong.mjs'), WITH_KAFKAJS!.replace('story.revision', 'story.version'));
  const flags = '--noEmit --strict --checkJs --skipLibCheck --module nodenext --types node'.split(' ');
  const { stdout } = await run(resolve('node_modules/.bin/tsc'), [...flags, 'follow.mjs', 'wrong.mjs'], {
    cwd,
  }).catch((error) => error);
  expect(stdout).toMatch(/^wrong\.mjs.*Property 'version' does not exist.*\n$/);
});

it('loads kafkajs only with --brokers, and says when no broker answers', async () => {
  const env = { NODE_DEBUG: 'module' };
  expect((await crosswire(['stories'], { env })).stderr).not.toContain('kafkajs');
  const { status, stderr } = await crosswire(['stories', '--brokers', '127.0.0.1:9'], { env });
  expect(stderr).toContain('kafkajs');
  expect(stderr).toContain('error: cannot reach the broker at 127.0.0.1:9: the connection was refused');
  expect(status).toBe(1);
});

describeWithModel('the commands', () =>
  describeWithKafka('on Kafka', (broker) => {
    const on = (prefix: string) => ['--brokers', broker.address, '--prefix', prefix];
    const valuesOf = async (topic: string) =>
      (await broker.records(topic)).map(({ payload }) => JSON.parse(payload!));

    it('replays an archive into the stories that it gives embedded, as events that fit their schemas', async () => {
      const [prefix, data] = [freshPrefix(), temporaryFolder()];
      await rowsOf('replay', ...ARCHIVES, '--data', data);
      await rowsOf('replay', ...ARCHIVES, ...on(prefix));
      const stories = await rowsOf('stories', ...on(prefix));
      expect(stories.length).toBeGreaterThan(2);
      expect(membersIn(stories)).toEqual(membersIn(await rowsOf('stories', '--data', data)));

      for (const [topic, schema] of Object.entries({
        articles: 'article',
        summaries: 'story-event',
        alerts: 'alert-event',
      })) {
        const values = await valuesOf(prefix + topic);
        expect(new Set(values.map(validatorOf(schema)))).toEqual(new Set([undefined]));
      }
      const tailed = await rowsOf('tail', `${prefix}summaries`, '--no-follow', ...on(prefix));
      expect(tailed.map(({ id }) => id).sort()).toEqual(
        (await valuesOf(`${prefix}summaries`)).map(({ id }) => id).sort(),
      );
    });

    it('takes an article once from whoever sends it, and sends what is no article to dead-letters', async () => {
      const prefix = freshPrefix();
      const article = JSON.stringify({ id: 'once', title: 'A glacier lake drains overnight', lang: 'en' });
      await crosswire(['publish', '-', ...on(prefix)], { input: article });
      const huge = JSON.stringify({ title: 'Huge', url: 'x'.repeat(2_100_000) });
      for (const [partition, line] of [
        article,
        article,
        `{"url":"u"}\n${article}`,
        `${huge}\n${article}`,
      ].entries()) {
        await broker.kcat(
          ['-P', '-t', `${prefix}articles`, '-p', `${partition}`, '-X', 'message.max.bytes=4000000'],
          line,
        );
      }
      await rowsOf('run', '--once', '--only', 'embed,cluster,summarizer', '--port', '0', ...on(prefix));
      expect(await valuesOf(`${prefix}summaries`)).toMatchObject([{ data: { articles: [{ id: 'once' }] } }]);
      const letters = (await valuesOf(`${prefix}dead-letters`)).sort(
        (a, b) => a.origin.partition - b.origin.partition,
      );
      expect(letters).toMatchObject([
        { cause: 'an article needs a title or a text', origin: { topic: 'articles', partition: 2 } },
        { cause: 'the record has 2.1 MB, and the most is 2 MB', truncated: true },
      ]);
      expect(letters.map(validatorOf('dead-letter'))).toEqual([undefined, undefined]);
    });

    describeNeeding('jq', findProgram('jq') !== undefined, 'beside a monitor', () => {
      it('replays, and runs the examples for subscribers through a merge and its undo', async () => {
        const monitor = new Cli([
          'run',
          '--only',
          'embed,cluster,summarizer',
          '--port',
          '0',
          ...on('crosswire.'),
        ]);
        await monitor.printed(/summarizer runs/);
        const shell = (code: string, STORY = '') =>
          run('sh', ['-c', code], { env: { ...process.env, BROKERS: broker.address, STORY } });
        await shell(WRITING!);
        const archive = join(temporaryFolder(), 'archive.jsonl');
        const titles = ['Chess prodigy wins the Ostrev open', 'Chess prodigy wins the Ostrev open at twelve'];
        writeFileSync(archive, titles.map((title) => `${JSON.stringify({ title, lang: 'en' })}\n`).join(''));
        await rowsOf('replay', archive, ...on('crosswire.'));
        const stories = await rowsOf('stories', ...on('crosswire.'));
        const [ferry, chess] = ['Ferry', 'Chess'].map((word) =>
          stories.find(({ title }) => title.en.text.startsWith(word)),
        );
        expect(chess.articles).toHaveLength(2);

        const env = { ...process.env, BROKERS: broker.address, STORY: ferry.id };
        const follower = spawn(process.execPath, ['follow.mjs'], { cwd: project(), env });
        onTestFinished(() => void follower.kill());
        let printed = '';
        follower.stdout.on('data', (text) => {
          printed += text;
        });
        await expect.poll(() => printed, PATIENTLY).toContain(ferry.id);
        expect(JSON.parse((await shell(WITH_KCAT!, ferry.id)).stdout)).toEqual({
          id: ferry.id,
          revision: 1,
          title: ferry.title.en.text,
        });

        const keeper = spawn(process.execPath, ['examples/current-stories.mjs'], { env });
        onTestFinished(() => void keeper.kill());
        keeper.stdin.end(stories.map((story) => `${JSON.stringify(story)}\n`).join(''));
        let table: any[] = [];
        createInterface(keeper.stdout).on('line', (line) => {
          table = JSON.parse(line);
        });
        const sizes = () => Object.fromEntries(table.map(({ id, articles }) => [id, articles]));
        await expect.poll(sizes, PATIENTLY).toEqual({ [ferry.id]: 1, [chess.id]: 2 });
        expect(Object.keys(ferry.resumeAt)).not.toEqual([]);

        await broker.kcat(
          ['-P', '-t', 'crosswire.commands'],
          JSON.stringify({ kind: 'merge', storyIds: [ferry.id, chess.id] }),
        );
        await expect.poll(() => printed, PATIENTLY).toContain(chess.id);
        expect(JSON.parse((await shell(WITH_KCAT!, ferry.id)).stdout)).toMatchObject({ id: chess.id });
        await expect.poll(sizes, PATIENTLY).toEqual({ [chess.id]: 3 });

        const undo = { kind: 'undo', storyId: chess.id, mergedId: ferry.id };
        await broker.kcat(['-P', '-t', 'crosswire.commands'], JSON.stringify(undo));
        await expect.poll(() => Object.values(sizes()).sort(), PATIENTLY).toEqual([1, 2]);
        const heir = table.find(({ id }) => id !== chess.id).id;
        await expect.poll(() => printed, PATIENTLY).toContain(heir);
        expect(JSON.parse((await shell(WITH_KCAT!, ferry.id)).stdout)).toMatchObject({ id: heir });
        expect(await rowsOf('stories', ferry.id, ...on('crosswire.'))).toMatchObject([{ id: heir }]);
        expect((await monitor.stop()).status).toBe(0);
      });
    });
  }),
);
