import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { describeNeeding } from './needs.ts';
import { selfSigned } from './tls.ts';

const PYTHON = '/usr/bin/python3';
const SERVER = fileURLToPath(new URL('smtp-server.py', import.meta.url));

export function describeWithSmtp(name: string, suite: () => void): void {
  describeNeeding('python3-aiosmtpd', spawnSync(PYTHON, ['-c', 'import aiosmtpd']).status === 0, name, suite);
}

export interface ReceivedMail {
  recipients: string[];
  headers: [name: string, decoded: string][];
  text: string;
  html: string;
  isSecure: boolean;
}

interface Options {
  tls?: 'starttls' | 'implicit';
  password?: string;
  /** So many mails are taken, and never acknowledged. */
  unanswered?: number;
}

export const headerOf = ({ headers }: ReceivedMail, name: string) => Object.fromEntries(headers)[name];

/** It ends with the test. It refuses `nobody@` for good, and `later@` the first time. */
export async function startSmtp(options: Options = {}) {
  const files = options.tls && selfSigned();
  const child = spawn(PYTHON, [SERVER, JSON.stringify({ ...options, ...files })], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface(child.stdout);
  const { port } = JSON.parse((await once(lines, 'line'))[0]);
  const [mails, logins]: [ReceivedMail[], object[]] = [[], []];
  lines.on('line', (line) => {
    const { mail, login } = JSON.parse(line);
    if (mail) mails.push(mail);
    else logins.push(login);
  });
  const url = `${options.tls === 'implicit' ? 'smtps' : 'smtp'}://127.0.0.1:${port}`;
  const destination = { type: 'mail', url, from: 'monitor@desk.test', to: ['editor@desk.test'] };
  return { destination, mails, logins, certificate: files?.certificate };
}
