import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { describeNeeding } from '../../../test/support/needs.ts';
import { listen } from '../encoder/fixtures/loopback.ts';
import { type DownloadOptions, download } from './download.ts';

const CONTENT = createHash('shake256', { outputLength: 300_000 }).digest();
const FILE = {
  name: 'file',
  size: CONTENT.length,
  sha256: createHash('sha256').update(CONTENT).digest('hex'),
};

/** Answers as a file server does, but sends only `limit` bytes, and leaves the rest to the caller. */
function begin(request: IncomingMessage, response: ServerResponse, limit: number, then: () => void) {
  const from = Number(/\d+/.exec(request.headers.range ?? '')?.[0] ?? 0);
  response.writeHead(from > 0 ? 206 : 200, { 'content-length': CONTENT.length - from });
  response.write(CONTENT.subarray(from, from + limit), then);
}

const whole: RequestListener = (request, response) =>
  begin(request, response, Infinity, () => response.end());

async function setUp(listener: RequestListener) {
  const ranges: (string | undefined)[] = [];
  const server = await listen((request, response) => {
    ranges.push(request.headers.range);
    listener(request, response);
  });
  const folder = temporaryFolder();
  const path = join(folder, FILE.name);
  return {
    ...server,
    path,
    ranges,
    files: () => readdirSync(folder),
    isWhole: () => readFileSync(path).equals(CONTENT),
    run: (options?: DownloadOptions, url = server.url) => download(`${url}/file`, path, FILE, options),
  };
}

beforeEach(() => {
  for (const name of ['http_proxy', 'HTTP_PROXY', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, undefined);
});
afterEach(() => void vi.unstubAllEnvs());

describe('download', () => {
  it('follows a redirect, reports progress, and leaves the file alone in its folder', async () => {
    const { run, files, isWhole } = await setUp((request, response) =>
      request.url === '/file'
        ? response.writeHead(302, { location: '/store' }).end()
        : whole(request, response),
    );
    const counts: number[] = [];
    await run({ onBytes: (count) => counts.push(count) });
    expect([files(), isWhole(), counts.at(-1)]).toEqual([['file'], true, FILE.size]);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  });

  it('goes on where a connection broke', async () => {
    let cut = () => {};
    const { run, ranges, isWhole } = await setUp((request, response) => {
      cut = () => response.destroy();
      begin(request, response, 100_000, () => {});
    });
    await run({ onBytes: (count) => count % 100_000 === 0 && cut() });
    expect(ranges).toEqual([undefined, 'bytes=100000-', 'bytes=200000-']);
    expect(isWhole()).toBe(true);
  });

  it('leaves only a part when it is interrupted, and resumes that the next time', async () => {
    const { run, ranges, files, isWhole } = await setUp((request, response) =>
      request.headers.range ? whole(request, response) : begin(request, response, 1000, () => {}),
    );
    const interrupt = new AbortController();
    const onBytes = (count: number) => count === 1000 && interrupt.abort(new Error('Ctrl-C'));
    await expect(run({ signal: interrupt.signal, onBytes })).rejects.toThrow(/^Ctrl-C$/);
    expect(files()).toEqual(['file.part']);
    await run();
    expect([ranges, isWhole()]).toEqual([[undefined, 'bytes=1000-'], true]);
  });

  it('resumes from a server that knows no ranges', async () => {
    const { run, path, isWhole } = await setUp((_, response) => response.end(CONTENT));
    writeFileSync(`${path}.part`, CONTENT.subarray(0, 1000));
    await run();
    expect(isWhole()).toBe(true);
  });

  it.each([1000, FILE.size, FILE.size + 1])(
    'starts anew after %i damaged bytes of an earlier run',
    async (size) => {
      const { run, path, isWhole } = await setUp(whole);
      writeFileSync(`${path}.part`, Buffer.alloc(size));
      await run();
      expect(isWhole()).toBe(true);
    },
  );

  it('keeps nothing of a file with the wrong hash', async () => {
    const { run, files } = await setUp((_, response) => response.end(Buffer.alloc(FILE.size)));
    await expect(run()).rejects.toThrow('wrong SHA-256 hash');
    expect(files()).toEqual([]);
  });

  it.each<[string, RequestListener, string]>([
    ['a refusal', (_, response) => response.writeHead(403).end(), 'answered 403 Forbidden'],
    ['a login page', (_, response) => response.end('<html>'), 'something else than a file of 300 kB'],
    ['silence', () => {}, 'fell silent'],
  ])('names %s', async (name, listener, message) => {
    if (name === 'silence') vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.05');
    const { run, path } = await setUp(listener);
    await expect(run()).rejects.toThrow(message);
    expect([existsSync(path), statSync(`${path}.part`).size]).toEqual([false, 0]);
  });

  it('lets two downloads of one file race', async () => {
    const waiting: (() => void)[] = [];
    const { run, files, isWhole } = await setUp((request, response) => {
      if (waiting.push(() => whole(request, response)) === 2) for (const answer of waiting) answer();
    });
    await Promise.all([run(), run()]);
    expect([files(), isWhole()]).toEqual([['file'], true]);
  });

  it('goes through the proxy of the environment, unless NO_PROXY names the host', async () => {
    const proxy = await setUp(whole);
    const origin = await setUp(whole);
    vi.stubEnv('HTTP_PROXY', proxy.url);
    await origin.run();
    expect([proxy.ranges.length, origin.ranges.length]).toEqual([1, 0]);
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    await origin.run();
    expect([proxy.ranges.length, origin.ranges.length]).toEqual([1, 1]);
  });

  it("sends a mirror's login, and keeps it out of errors", async () => {
    const logins: unknown[] = [];
    const { run, url } = await setUp((request, response) => {
      logins.push(request.headers.authorization);
      response.writeHead(401).end();
    });
    const error = await run({}, url.replace('//', '//ada:s3cret@')).catch((error) => error);
    expect(error.message).toBe(`cannot download ${url}/file: the server answered 401 Unauthorized`);
    expect(logins).toEqual([`Basic ${btoa('ada:s3cret')}`]);
  });
});

describeNeeding('/dev/full', existsSync('/dev/full'), 'download to a full disk', () => {
  it('says so, and how much room is needed', async () => {
    const { run, path } = await setUp(whole);
    symlinkSync('/dev/full', `${path}.part`);
    await expect(run()).rejects.toThrow(/is full, and the file needs 300 kB/);
    expect(existsSync(path)).toBe(false);
  });
});
