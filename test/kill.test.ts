import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { topics } from '../libs/events/index.ts';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../libs/stream/index.ts';
import { Cli, type CliOptions, crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { expectWholeHistory, inventedNews, membersOf, storiesIn } from './support/news.ts';
import { withStandIn } from './support/stand-in.ts';

const TIME_LIMIT = 300_000;

type Place = CliOptions & { cwd: string };

function placeWithNews(count: number, env?: NodeJS.ProcessEnv): Place {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'news.jsonl'), inventedNews(count));
  return { cwd, env };
}

/** Runs the command again and again, and kills it each time soon after it has written a revision. */
async function killRepeatedly(command: string[], place: Place, times: number): Promise<number> {
  const folder = join(place.cwd, '.crosswire');
  const watcher = openEmbeddedRuntime({ folder, retention: 0, telemetry: silentTelemetry() });
  let kills = 0;
  for (let turn = 0; turn < times; turn++) {
    const before = await watcher.end(topics.summaries);
    const cli = new Cli(command, place);
    while (cli.child.exitCode === null && (await watcher.end(topics.summaries))[0] === before[0]) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    await new Promise((resolve) => setTimeout(resolve, turn * 13));
    if ((await cli.stop('SIGKILL')).status === null) kills++;
  }
  await watcher.close();
  return kills;
}

async function expectTheSameAsUndisturbed(command: string[], calm: Place, killed: Place, count: number) {
  expect((await crosswire(command, calm)).status).toBe(0);
  expect(await killRepeatedly(command, killed, 4)).toBeGreaterThan(0);
  expect((await crosswire(command, killed)).status).toBe(0);

  const stories = await storiesIn(killed);
  expect(membersOf(stories)).toEqual(membersOf(await storiesIn(calm)));
  const articles = Object.values(membersOf(stories)).flat();
  expect([articles.length, new Set(articles).size]).toEqual([count, count]);
  expect(stories.length).toBeLessThan(count / 2);
  await expectWholeHistory(killed, stories);
}

describeWithModel('kill -9 during a replay', () => {
  it('leaves the same stories, with no event lost or repeated', { timeout: TIME_LIMIT }, async () => {
    await expectTheSameAsUndisturbed(['replay', 'news.jsonl'], placeWithNews(600), placeWithNews(600), 600);
  });
});

describe('kill -9 of a monitor', () => {
  it('leaves the same stories, with no event lost or repeated', { timeout: TIME_LIMIT }, async () => {
    const env = await withStandIn();
    const [calm, killed] = [placeWithNews(1500, env), placeWithNews(1500, env)];
    for (const place of [calm, killed]) await crosswire(['publish', 'news.jsonl'], place);
    const command = ['run', '--once', '--only', 'embed,cluster,summarizer,alerter', '--port', '0'];
    await expectTheSameAsUndisturbed(command, calm, killed, 1500);
  });
});
