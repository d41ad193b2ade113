import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { describeWithModel } from '../../../test/support/model.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { listen } from './fixtures/loopback.ts';
import { tinyBert } from './fixtures/tiny-bert.ts';
import { type DownloadProgress, fetchModel, isModelOnDisk, openEncoder } from './index.ts';
import { cacheFolder, DEFAULT_MODEL } from './model.ts';

const { tokenizer: TOKENIZER, weights: WEIGHTS } = DEFAULT_MODEL.files;
const REAL_FOLDER = cacheFolder();

/** Points HF_ENDPOINT at a server that gives one answer, and returns the paths that it is asked for. */
async function mirror(status: number, body?: Buffer): Promise<string[]> {
  const paths: string[] = [];
  const { url } = await listen((request, response) => {
    paths.push(request.url!);
    response.writeHead(status).end(body);
  });
  vi.stubEnv('HF_ENDPOINT', `${url}/`);
  return paths;
}

beforeEach(() => {
  vi.stubEnv('XDG_CACHE_HOME', temporaryFolder());
  vi.stubEnv('no_proxy', '127.0.0.1');
});
afterEach(() => void vi.unstubAllEnvs());

describe('without the model', () => {
  it('names the cause and the ways out', async () => {
    await mirror(503);
    expect(isModelOnDisk({ encoder: {} })).toBe(false);
    await expect(openEncoder({ encoder: {} })).rejects.toThrow(
      /answered 503.*HTTPS_PROXY.*HF_ENDPOINT.*--model/,
    );
  });

  it('refuses a model folder that lacks a file or has another, and downloads nothing', async () => {
    const paths = await mirror(503);
    const settings = { model: temporaryFolder(), encoder: {} };
    await expect(openEncoder(settings)).rejects.toThrow('tokenizer.json does not exist');
    writeFileSync(join(settings.model, TOKENIZER.name), Buffer.alloc(TOKENIZER.size));
    await expect(openEncoder(settings)).rejects.toThrow('tokenizer.json is damaged');
    await expect(openEncoder(settings)).rejects.toBeInstanceOf(UsageError);
    expect(paths).toEqual([]);
  });
});

it('downloads and runs two models side by side, each as it is described', async () => {
  const narrow = tinyBert({ name: 'narrow', layers: 1, heads: 2, width: 8, maxTokens: 4 }, ['a', 'b', 'c']);
  const wide = tinyBert({ name: 'wide', layers: 2, heads: 3, width: 24, maxTokens: 16 }, ['b', 'c', 'd']);
  const published = new Map([...narrow.published, ...wide.published]);
  const { url } = await listen((request, response) => response.end(published.get(request.url!)));
  vi.stubEnv('HF_ENDPOINT', url);
  const settings = { encoder: { threads: 1 } };
  const open = async ({ model }: typeof narrow) => {
    expect(isModelOnDisk(settings, model)).toBe(false);
    const encoder = await openEncoder(settings, {}, model);
    onTestFinished(() => encoder.close());
    expect(isModelOnDisk(settings, model)).toBe(true);
    return encoder;
  };

  const seen = [];
  for (const encoder of [await open(narrow), await open(wide)]) {
    const [d, unknown, short, long] = await encoder.encode(['d', 'z', 'b c', 'b c b']);
    const { name, dimensions } = encoder;
    expect(Math.hypot(...d!)).toBeCloseTo(1);
    seen.push({
      name,
      dimensions,
      length: d!.length,
      knowsD: `${d}` !== `${unknown}`,
      readsThree: `${short}` !== `${long}`,
    });
  }
  expect(seen).toEqual([
    { name: 'narrow', dimensions: 8, length: 8, knowsD: false, readsThree: false },
    { name: 'wide', dimensions: 24, length: 24, knowsD: true, readsThree: true },
  ]);
});

describeWithModel('with the model', () => {
  it('downloads from HF_ENDPOINT what is missing or damaged, and no more', async () => {
    const tokenizer = readFileSync(join(REAL_FOLDER, TOKENIZER.name));
    const paths = await mirror(200, tokenizer);
    mkdirSync(cacheFolder(), { recursive: true });
    symlinkSync(join(REAL_FOLDER, WEIGHTS.name), join(cacheFolder(), WEIGHTS.name));
    const progress: DownloadProgress[] = [];
    await fetchModel({ onProgress: (step) => progress.push(step) });
    await fetchModel();
    expect(paths).toEqual([
      `/${DEFAULT_MODEL.owner}/${DEFAULT_MODEL.name}/resolve/${DEFAULT_MODEL.revision}/tokenizer.json`,
    ]);
    expect(progress.at(-1)).toEqual({ received: TOKENIZER.size, total: TOKENIZER.size + WEIGHTS.size });

    writeFileSync(join(cacheFolder(), TOKENIZER.name), Buffer.alloc(TOKENIZER.size));
    await fetchModel();
    expect(readFileSync(join(cacheFolder(), TOKENIZER.name)).equals(tokenizer)).toBe(true);
  });

  it('runs from a named folder with no network, and compiles again what was damaged in the cache', async () => {
    const paths = await mirror(503);
    const encodeOnce = async () => {
      const encoder = await openEncoder({ model: REAL_FOLDER, encoder: { threads: 1 } });
      return encoder.encode(['A storm closed the harbour.']).finally(() => encoder.close());
    };
    const first = await encodeOnce();
    const compiled = join(
      cacheFolder(),
      readdirSync(cacheFolder()).find((name) => name.startsWith('compiled'))!,
    );
    writeFileSync(compiled, readFileSync(compiled).fill(0, 1e6, 2e6));
    expect(await encodeOnce()).toEqual(first);
    expect(paths).toEqual([]);
  });
});
