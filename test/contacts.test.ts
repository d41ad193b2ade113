import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cacheFolder } from '../libs/models/encoder/model.ts';
import { MAIN } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { describeNeeding } from './support/needs.ts';
import { findProgram } from './support/programs.ts';
import { rss, startSite } from './support/site.ts';

const LIBRARY = new URL('../dist/libs/sdk/index.js', import.meta.url);
const SENDING = 'connect,sendto,sendmsg,sendmmsg';

/**
 * Runs Node.js, and gives every address that any of its threads or children tried to reach, and all that they left
 * in an empty home. The attempts are made to fail. The environment is bare, as ONNX Runtime keeps quiet in CI.
 */
function traced(args: string[], cwd = temporaryFolder()) {
  const [home, trace] = [temporaryFolder(), join(temporaryFolder(), 'trace')];
  const tracing = ['-f', '--seccomp-bpf', '-o', trace, '-e', `trace=${SENDING}`];
  const { stdout, stderr } = spawnSync(
    findProgram('strace')!,
    [...tracing, '-e', `inject=${SENDING}:error=ENETUNREACH`, process.execPath, ...args],
    { cwd, env: { HOME: home }, encoding: 'utf8', timeout: 110_000 },
  );
  const attempts = readFileSync(trace, 'utf8').matchAll(
    /AF_INET6?, sin6?_port=htons\((\d+)\)[^"]+"([^"]+)"/g,
  );
  const left = readdirSync(home, { recursive: true, encoding: 'utf8' });
  return {
    output: stdout + stderr,
    contacted: [...new Set(Array.from(attempts, ([, port, host]) => `${host}:${port}`))],
    // Telemetry is queued here, and sent later than a short run lasts.
    strangers: left.filter((path) => !/^\.cache($|\/crosswire)/.test(path)),
  };
}

function comparing(): string {
  const script = join(temporaryFolder(), 'compare.mjs');
  const articles = [
    { lang: 'en', text: 'A storm closed the port of Valdera on Monday.' },
    { lang: 'fr', text: 'Une tempête a fermé le port de Valdera lundi.' },
  ];
  writeFileSync(
    script,
    `import { compare } from '${LIBRARY}';
     const { claims } = await compare(${JSON.stringify(articles)}, { model: ${JSON.stringify(cacheFolder())} });
     console.log('claims:', claims.length);`,
  );
  return script;
}

describeWithModel('what is contacted', () => {
  describeNeeding('strace', findProgram('strace') !== undefined, 'as the system sees it', () => {
    it('is, for a run, its feeds and nothing else', async () => {
      const site = await startSite();
      const cwd = temporaryFolder();
      writeFileSync(join(cwd, 'local.xml'), rss([{ title: 'A storm closes the port of Valdera' }]));
      writeFileSync(join(cwd, 'feeds.txt'), `local.xml\n${site.url('/rss')}\n`);
      const flags = ['--once', '--port', '0', '--feeds', 'feeds.txt', '--model', cacheFolder()];
      expect(traced([MAIN, 'run', ...flags], cwd)).toEqual({
        output: expect.stringContaining('1 article in 1 story'),
        contacted: [`127.0.0.1:${site.port}`],
        strangers: [],
      });
    });

    it.each([
      ['the main thread', (script: string) => [script]],
      ['a worker', (script: string) => ['-e', `new worker_threads.Worker(${JSON.stringify(script)})`]],
    ])('is nothing for the library, on %s', (_, argsOf) => {
      expect(traced(argsOf(comparing()))).toEqual({ output: 'claims: 1\n', contacted: [], strangers: [] });
    });
  });
});
