import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { afterAll, beforeAll } from 'vitest';
import { describeNeeding } from './needs.ts';
import { findProgram } from './programs.ts';

const MODES = '/usr/share/apertium/modes';

/** APY has no option for its address, so this has it take a free port of the loopback, and print that. */
const LAUNCH = `
from tornado import httpserver, netutil
from apertium_apy import apy
sockets = netutil.bind_sockets(0, '127.0.0.1')
httpserver.HTTPServer.bind = lambda server, port: server.add_sockets(sockets)
print(sockets[0].getsockname()[1], flush=True)
apy.main()
`;

/** A suite that has Debian's Apertium server, with English and Spanish. */
export function describeWithApertium(name: string, suite: (server: { url: string }) => void): void {
  const present = findProgram('apertium-apy') !== undefined && existsSync(`${MODES}/spa-eng.mode`);
  describeNeeding('apertium-apy and apertium-eng-spa', present, name, () => {
    const server = { url: '' };
    let group: number | undefined;
    beforeAll(async () => {
      const child = spawn('/usr/bin/python3', ['-c', LAUNCH, '--timeout', '100', MODES], {
        env: { ...process.env, LC_ALL: 'C.UTF-8', LANG: 'C.UTF-8' },
        stdio: ['ignore', 'pipe', 'ignore'],
        // Its pipelines are processes too, and end with the group.
        detached: true,
      });
      group = child.pid;
      const [port] = await once(child.stdout, 'data');
      server.url = `http://127.0.0.1:${Number(port)}`;
    }, 60_000);
    afterAll(() => void (group && process.kill(-group, 'SIGKILL')));
    suite(server);
  });
}
