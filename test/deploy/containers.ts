import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { cacheFolder } from '../../libs/models/encoder/model.ts';
import { freePorts } from '../../scripts/kafka/broker.mjs';
import { MAIN } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { outputOf, type Started, start } from './programs.ts';

/** What the chart or Compose says of a container. */
export interface Container {
  name: string;
  command: string[];
  env: Record<string, string>;
  /** The texts of mounted files, by path. */
  files: Record<string, string>;
}

export interface Running extends Started {
  name: string;
  address: string;
  /** Stands for the container's root. */
  root: string;
  /** Runs a further command in it, and gives what that prints. */
  exec(command: string[]): Promise<string>;
}

/** Runs the containers as plain processes, each on a loopback port and with a folder for its root. */
export async function runContainers(containers: Container[]): Promise<Running[]> {
  const ports = await freePorts(containers.length);
  const running = containers.map((container, index) => runContainer(container, ports[index]));
  for (const { until, address } of running) {
    await until(async () => expect((await fetch(`http://${address}/readyz`)).status).toBe(200));
    expect((await fetch(`http://${address}/healthz`)).status).toBe(200);
  }
  return running;
}

function runContainer({ name, command, env, files }: Container, port: number): Running {
  const root = temporaryFolder();
  const moved = (text: string) => text.replace(/(?<![\w/.])\/(data|etc)\//g, `${root}$&`);
  const script = `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`;
  for (const [path, text] of Object.entries({ ...files, '/bin/crosswire': script })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), path.startsWith('/bin/') ? text : moved(text), { mode: 0o755 });
  }
  mkdirSync(join(root, 'data/scrape'), { recursive: true });
  const variables = {
    ...Object.fromEntries(Object.entries(env).map(([variable, value]) => [variable, moved(value)])),
    PATH: `${join(root, 'bin')}:${process.env.PATH}`,
    // The model is here already.
    XDG_CACHE_HOME: join(cacheFolder(), '../../..'),
    CROSSWIRE_TRANSLATOR_MIRROR: 'http://127.0.0.1:9',
    CROSSWIRE_HOST: '127.0.0.1',
    CROSSWIRE_PORT: String(port),
  };
  return {
    ...start(command.map(moved), variables),
    exec: (words) => outputOf(words, variables),
    name,
    root,
    address: `127.0.0.1:${port}`,
  };
}

/** The API asks for its token, and comes to list a story that has a summary and spans languages. */
export async function expectSummaries({ address, until }: Running, token: string): Promise<void> {
  const get = (path: string, headers: Record<string, string> = { authorization: `Bearer ${token}` }) =>
    fetch(`http://${address}/api/v1/${path}`, { headers });
  await until(async () => {
    const { items } = await (await get('stories')).json();
    const { id } = items.find(({ languages }: any) => languages.length > 1);
    const story = await (await get(`stories/${id}`)).json();
    expect(story.summary.en[0].text).toMatch(/\S/);
  });
  expect((await get('stories', {})).ok).toBe(false);
}
