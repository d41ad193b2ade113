import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createPlainServer, request, type Server } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './folders.ts';

async function listen(server: Server): Promise<number> {
  const sockets: Socket[] = [];
  await once(server.on('connection', (socket) => sockets.push(socket)).listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

/** The files of a certificate for 127.0.0.1 and `news.invalid`. */
export function selfSigned() {
  const cwd = temporaryFolder();
  const newKey = [
    '-newkey',
    'ec',
    '-pkeyopt',
    'ec_paramgen_curve:P-256',
    '-nodes',
    '-keyout',
    'key',
    '-out',
    'cert',
  ];
  const names = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:news.invalid'];
  execFileSync('openssl', ['req', '-x509', ...newKey, ...names], { cwd, stdio: 'ignore' });
  return { key: join(cwd, 'key'), certificate: join(cwd, 'cert') };
}

/** A reverse proxy that ends TLS, for 127.0.0.1 and `news.invalid`. It passes requests to the loopback port that `behind` gives. */
export async function startTlsProxy(behind: () => number) {
  const files = selfSigned();
  const [key, cert] = [files.key, files.certificate].map((path) => readFileSync(path));
  const paths: string[] = [];
  const server = createServer({ key, cert }, (incoming, outgoing) => {
    const { method, url: path } = incoming;
    paths.push(path!);
    const headers = { ...incoming.headers, 'x-forwarded-proto': 'https', 'x-forwarded-for': '127.0.0.1' };
    const passed = request({ host: '127.0.0.1', port: behind(), method, path, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  });
  const port = await listen(server);
  return { port, paths, origin: `https://127.0.0.1:${port}`, certificate: files.certificate };
}

/** A forward proxy that wants the login `desk:secret`, and leads every tunnel to one loopback port. */
export async function startTunnel(port: number) {
  const targets: string[] = [];
  const server = createPlainServer().on('connect', ({ url, headers }, client) => {
    client.on('error', () => {});
    if (headers['proxy-authorization'] !== `Basic ${btoa('desk:secret')}`)
      return void client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    targets.push(url!);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(connect(port, '127.0.0.1').on('error', () => client.destroy())).pipe(client);
  });
  return { targets, host: `127.0.0.1:${await listen(server)}` };
}
