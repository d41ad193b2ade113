import { execFile } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { topics } from '../libs/events/index.ts';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { backUpStore, openEmbeddedRuntime } from '../libs/stream/index.ts';
import { temporaryFolder } from './support/folders.ts';

const built = (path: string) => new URL(`../dist/libs/${path}/index.js`, import.meta.url);

/** Root may write anywhere, so the process gives that up once it has its modules. */
const SCRIPT = `
  const { topics } = await import('${built('events')}');
  const { silentTelemetry } = await import('${built('platform/telemetry')}');
  const { backUpStore, openEmbeddedRuntime } = await import('${built('stream')}');
  if (process.getuid() === 0) process.setuid(65534);
  const [folder, backup] = process.argv.slice(1);
  const open = (more) => openEmbeddedRuntime({ folder, retention: 1e9, telemetry: silentTelemetry(), ...more });
  const outcome = (work) => Promise.resolve().then(work).catch(({ message }) => message);
  console.log(JSON.stringify({
    read: await outcome(async () => {
      for await (const { value } of open().read(topics.articles, { follow: false })) return value.title;
    }),
    backup: await outcome(() => backUpStore(folder, backup) > 0),
    write: await outcome(() => open().publish(topics.articles, [{ key: 'b', value: { title: 'Two' } }])),
    run: await outcome(() => open({ exclusive: true })),
  }));`;

it.each(['closed', 'with its log'])(
  'reads and backs up a store %s in a read-only folder, and says why it cannot write',
  async (kind) => {
    const [live, folder, backups] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
    const runtime = openEmbeddedRuntime({ folder: live, retention: 1e9, telemetry: silentTelemetry() });
    onTestFinished(() => runtime.close());
    await runtime.publish(topics.articles, [{ key: 'a', value: { title: 'One' } }]);
    if (kind === 'closed') backUpStore(live, join(folder, 'store.sqlite'));
    else for (const name of readdirSync(live)) copyFileSync(join(live, name), join(folder, name));
    for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o444);
    chmodSync(backups, 0o1777);
    chmodSync(folder, 0o555);

    const args = ['--input-type=module', '--eval', SCRIPT, folder, join(backups, 'copy')];
    const { stdout } = await promisify(execFile)(process.execPath, args).finally(() =>
      chmodSync(folder, 0o700),
    );
    const refusal = expect.stringContaining(`the folder ${folder} is read-only`);
    expect(JSON.parse(stdout)).toEqual({ read: 'One', backup: true, write: refusal, run: refusal });
  },
);
