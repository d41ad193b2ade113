import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../../libs/stream/index.ts';
import { readStories } from '../../services/monitor/stored-stories.ts';
import { Cli, crosswire } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { serveStandInEncoder } from '../support/stand-in-encoder.ts';

export const PATIENTLY = { timeout: 100_000, interval: 500 };

/** Well above what loading the program costs. */
export const HANGS_AFTER = 3000;

export const TITLES = {
  ferry: 'Ferry service to Ostrev resumes after repairs to the pier',
  poison: 'Chess prodigy wins the Valdun open at twelve',
  bridge: 'Council of Miren votes to paint its old bridge green',
  bakery: 'Bakers in Quofen set a record with a giant plum tart',
};

type Name = keyof typeof TITLES;

/** The ids of the processes that did a command's work, in order. */
export const processesOf = ({ stderr }: { stderr: string }): number[] =>
  Array.from(stderr.matchAll(/^process (\d+)$/gm), ([, id]) => Number(id));

export const rowsOf = (...names: Name[]): string =>
  names.map((id) => `${JSON.stringify({ id, title: TITLES[id], lang: 'en' })}\n`).join('');

/** A working directory in which the program has the faults of `poison.mjs`, and needs no model. */
export async function poisonedPlace(plan: Record<string, string[]> = {}) {
  const cwd = temporaryFolder();
  const env = {
    ...(await serveStandInEncoder()),
    NODE_OPTIONS: `--import ${new URL('poison.mjs', import.meta.url)}`,
    CROSSWIRE_HANGS_AFTER: `${HANGS_AFTER}ms`,
    CROSSWIRE_DEBOUNCE: '200ms',
  };
  const poison = (next: typeof plan) => writeFileSync(join(cwd, 'poison.json'), JSON.stringify(next));
  poison(plan);

  async function command(args: string[], input?: string) {
    const ended = await crosswire([...args, '--json'], { cwd, env, input });
    expect(ended.status, ended.stderr).toBe(0);
    return ended.rows();
  }

  return {
    cwd,
    env,
    poison,
    command,
    mend: () => rmSync(join(cwd, 'poison.json')),
    publish: (...names: Name[]) => command(['publish', '-'], rowsOf(...names)),
    start: (...flags: string[]) =>
      new Cli(['run', '--port', '0', '--only', 'embed,cluster,summarizer,alerter', ...flags], { cwd, env }),
    async articles() {
      const folder = join(cwd, '.crosswire');
      const runtime = openEmbeddedRuntime({ folder, retention: 0, telemetry: silentTelemetry() });
      const stories = await readStories(runtime, new AbortController().signal).finally(() => runtime.close());
      return stories.flatMap(({ articles }) => articles.map(({ id }) => id)).sort();
    },
  };
}
