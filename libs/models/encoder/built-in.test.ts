import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { describeWithModel, sharedEncoder } from '../../../test/support/model.ts';
import { Failure } from '../../platform/errors/index.ts';
import { openBuiltIn } from './built-in.ts';
import { REFERENCE } from './fixtures/reference.ts';
import { cacheFolder, DEFAULT_MODEL } from './model.ts';

const WEIGHTS = DEFAULT_MODEL.files.weights;
const BUILT = new URL('../../../dist/libs/models/encoder/index.js', import.meta.url);

const dot = (a: ArrayLike<number>, b: Float32Array) => b.reduce((sum, value, i) => sum + value * a[i]!, 0);
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `Report ${index}`);

async function open(threads: number, folder = cacheFolder()) {
  const encoder = await openBuiltIn(DEFAULT_MODEL, folder, threads);
  onTestFinished(() => encoder.close());
  return encoder;
}

/** How a process ends that opens the encoder, runs `code`, and never closes it. */
async function endingOf(code: string) {
  const script = `
    const { openEncoder } = await import('${BUILT}');
    const encoder = await openEncoder({ encoder: { threads: 2 } });
    const texts = (count) => Array.from({ length: count }, (_, index) => 'Report ' + index);
    ${code}`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], { stdio: 'inherit' });
  onTestFinished(() => void child.kill('SIGKILL'));
  return once(child, 'exit');
}

describeWithModel('the built-in encoder', () => {
  it.each(REFERENCE)('is near sentence-transformers in $lang', async ({ text, vector }) => {
    const [ours] = await (await sharedEncoder()).encode([text]);
    expect(dot(vector, ours!)).toBeGreaterThan(0.99);
  });

  it('gives a unit vector for any text', async () => {
    const encoder = await sharedEncoder();
    const vectors = await encoder.encode(['', ' ', '\ud800', '🙂', 'word '.repeat(40_000)]);
    expect(vectors.map((vector) => dot(vector, vector).toFixed(4))).toEqual(Array(5).fill('1.0000'));
    expect(await encoder.encode([])).toEqual([]);
  });

  it('gives a text the same bits whatever its neighbours and the number of threads', async () => {
    const texts = [...REFERENCE.map(({ text }) => text), ...numbered(70)];
    const [one, three] = await Promise.all([open(1), open(3)]);
    const alone = await Promise.all(texts.map((text) => one.encode([text])));
    expect(await three.encode(texts.toReversed())).toEqual(alone.flat().toReversed());
  });

  it('gives a headline the same bits whatever else it has been encoded for', async () => {
    const [fresh, used] = await Promise.all([open(1), open(1)]);
    const texts = numbered(3);
    const forStories = await used.encode(texts, { purpose: 'stories' });
    const forFacts = await used.encode(texts, { purpose: 'facts' });
    expect(forFacts).toEqual(await fresh.encode(texts, { purpose: 'facts' }));
    expect(forFacts).not.toEqual(forStories);
  });

  it('lets an urgent text overtake the background, and refuses what is left when it closes', async () => {
    const encoder = await open(1);
    const background = encoder.encode(numbered(5000), { background: true }).catch((error) => error);
    expect(await encoder.encode(['Breaking news'])).toHaveLength(1);
    await encoder.close();
    expect(await background).toBeInstanceOf(Failure);
    await expect(encoder.encode(['Late news'])).rejects.toThrow('closed');
  });

  it('fails to open when a thread cannot start', async () => {
    await sharedEncoder();
    await expect(open(1, temporaryFolder())).rejects.toThrow(/thread of the encoder stopped: ENOENT/);
  });

  it('gives a Failure, now and later, when a thread dies', async () => {
    const folder = temporaryFolder();
    copyFileSync(join(cacheFolder(), WEIGHTS.name), join(folder, WEIGHTS.name));
    const encoder = await open(1, folder);
    truncateSync(join(folder, WEIGHTS.name));
    await expect(encoder.encode(['News'])).rejects.toThrow("stopped: the model's file ends too early");
    await expect(encoder.encode(['News'])).rejects.toBeInstanceOf(Failure);
  });

  it('keeps a process alive while it works, and no longer', async () => {
    const code = 'encoder.encode(texts(17)).then(() => { process.exitCode = 7; });';
    expect(await endingOf(code)).toEqual([7, null]);
  });

  it('lets a process exit in the middle of its work', async () => {
    const code =
      'encoder.encode(texts(5000), { background: true }); await encoder.encode(["x"]); process.exit(7);';
    expect(await endingOf(code)).toEqual([7, null]);
  });
});
