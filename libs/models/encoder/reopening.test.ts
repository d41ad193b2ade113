import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { describeWithModel } from '../../../test/support/model.ts';
import { Failure, PassingFailure } from '../../platform/errors/index.ts';
import type { Encoder } from './encoder.ts';
import { listen } from './fixtures/loopback.ts';
import { openEncoder } from './index.ts';
import { cacheFolder, DEFAULT_MODEL } from './model.ts';
import { reopening } from './reopening.ts';

const REAL_FOLDER = cacheFolder();

afterEach(() => void vi.useRealTimers().unstubAllEnvs());

const encoderThat = (encode: Encoder['encode']) => ({ name: 'e', dimensions: 1, encode, close: vi.fn() });
const sound = () => encoderThat(async (texts) => texts.map(() => Float32Array.of(1)));
const broken = () => encoderThat(() => Promise.reject(new Failure('a thread stopped')));

it('closes what broke, and opens it once for all who wait', async () => {
  const first = broken();
  const open = vi.fn().mockResolvedValueOnce(first).mockResolvedValue(sound());
  const encoder = await reopening(open, {});
  expect(await Promise.all([encoder.encode(['a']), encoder.encode(['b'])])).toHaveLength(2);
  expect(open).toHaveBeenCalledTimes(2);
  expect(first.close).toHaveBeenCalledOnce();
});

it('rests after an opening has failed, and names its cause meanwhile', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const open = vi.fn().mockResolvedValueOnce(broken()).mockRejectedValueOnce(new Failure('no network'));
  const encoder = await reopening(open.mockResolvedValue(sound()), {});
  for (const text of 'abc')
    await expect(encoder.encode([text])).rejects.toThrow(new PassingFailure('no network'));
  expect(open).toHaveBeenCalledTimes(2);
  vi.advanceTimersByTime(1000);
  expect(await encoder.encode(['a'])).toHaveLength(1);
});

it('keeps no caller for a long download, which goes on', async () => {
  let finish = (_: unknown) => {};
  const download = new Promise((resolve) => (finish = resolve));
  const open = vi.fn().mockResolvedValueOnce(broken()).mockReturnValue(download);
  const encoder = await reopening(open, { longestWait: 1 });
  for (const text of 'ab') await expect(encoder.encode([text])).rejects.toThrow('being fetched again');
  finish(sound());
  expect(await encoder.encode(['a'])).toHaveLength(1);
  expect(open).toHaveBeenCalledTimes(2);
});

it('opens nothing once it is closed', async () => {
  const open = vi.fn().mockResolvedValue(broken());
  const encoder = await reopening(open, {});
  await encoder.close();
  await expect(encoder.encode(['a'])).rejects.toThrow('closed');
  expect(open).toHaveBeenCalledOnce();
});

describeWithModel('after a cache cleaner', () => {
  it('the model is waited for and fetched again, and gives the same vectors', async () => {
    let isUp = false;
    const { url } = await listen((_, response) =>
      isUp
        ? response.end(readFileSync(join(REAL_FOLDER, DEFAULT_MODEL.files.tokenizer.name)))
        : response.writeHead(503).end(),
    );
    vi.stubEnv('XDG_CACHE_HOME', temporaryFolder())
      .stubEnv('HF_ENDPOINT', url)
      .stubEnv('no_proxy', '127.0.0.1');
    const put = ({ name }: { name: string }) => {
      mkdirSync(cacheFolder(), { recursive: true });
      symlinkSync(join(REAL_FOLDER, name), join(cacheFolder(), name));
    };
    [DEFAULT_MODEL.files.tokenizer, DEFAULT_MODEL.files.weights].forEach(put);
    const encoder = await openEncoder({ encoder: { threads: 2 } });
    onTestFinished(() => encoder.close());
    const before = await encoder.encode(['Report']);

    rmSync(cacheFolder(), { recursive: true });
    // The first thread has the file open. A backlog starts a second, which does not find it.
    const backlog = Array.from({ length: 5000 }, (_, index) => `Report ${index}`);
    const failure = await encoder.encode(backlog).catch((error) => error);
    expect(failure).toBeInstanceOf(PassingFailure);
    expect(failure.message).toMatch(/The model is not on this machine.*answered 503/);

    // The weights are too large to send in a test.
    put(DEFAULT_MODEL.files.weights);
    isUp = true;
    const after = await vi.waitFor(() => encoder.encode([' Report']), { timeout: 100_000, interval: 500 });
    expect(after).toEqual(before);
  });
});
