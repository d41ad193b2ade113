import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it, onTestFinished, vi } from 'vitest';
import { crosswire, withoutModel } from '../../test/support/cli.ts';
import { describeWithModel } from '../../test/support/model.ts';
import { startSite } from '../../test/support/site.ts';
import * as library from './index.ts';

const { compare, Failure, summarize } = library;
const published = '2026-03-02T08:00:00.000Z';
const articles = [
  ['Ledger', 'Storm closes the port of Valdera', 'A storm closed the port of Valdera on Monday morning.'],
  ['Dispatch', 'Valdera port shut by storm', 'The port of Valdera was closed on Monday by a violent storm.'],
].map(([source, title, text]) => ({ source, title, text, published, lang: 'en' }));
const NO_MODEL = { model: '/no/such/folder' };

it('exports these values and no others', () => {
  expect(Object.keys(library).sort()).toEqual(['Failure', 'compare', 'summarize']);
});

it('summarizes one language without the model, as the command does', async () => {
  const input = articles.map((article) => JSON.stringify(article)).join('\n');
  const { rows } = await crosswire(['summarize', '-', '--json', '--words', '12'], {
    input,
    env: withoutModel(),
  });
  expect([await summarize(articles, { ...NO_MODEL, words: 12 })]).toEqual(rows());
});

it.each<[string, any, any, RegExp]>([
  ['no articles', [], {}, /^articles: expected at least one/],
  ['one article for a list', articles[0], {}, /^articles: .*expected array/],
  ['an empty article', [articles[0], {}], {}, /^articles\[1\]: an article needs a title or a text/],
  ['too long an article', [{ text: 'a '.repeat(200_000) }], {}, /^articles\[0\]: .*allows 200000/],
  ['an unknown option', articles, { language: 'fr' }, /^options: .*"language"/],
  ['no words', articles, { words: 0 }, /^options\.words: /],
  ['a missing model', articles, { ...NO_MODEL, by: 'source' }, /no.such.folder.* does not exist/],
])('rejects %s with a Failure that says so', async (_, given, options, message) => {
  const error = await compare(given, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Failure);
  expect(error.message).toMatch(message);
});

it('rejects with the reason of its signal', async () => {
  await expect(summarize(articles, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
});

it("heeds its signal while it waits for another call's download", async () => {
  const mirror = await startSite(new Proxy({}, { get: () => () => undefined }));
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries({ ...withoutModel(), HF_ENDPOINT: mirror.url('') })) {
    vi.stubEnv(name, value);
  }
  const [first, second] = [new AbortController(), new AbortController()];
  const downloading = compare(articles, { by: 'source', signal: first.signal });
  await expect.poll(() => mirror.requests.length, { timeout: 60_000 }).toBeGreaterThan(0);
  const listening = vi.spyOn(second.signal, 'addEventListener');
  const waiting = compare(articles, { by: 'source', signal: second.signal });
  await expect.poll(() => listening, { timeout: 10_000 }).toHaveBeenCalled();
  second.abort('second');
  await expect(waiting).rejects.toBe('second');
  first.abort('first');
  await expect(downloading).rejects.toBe('first');
});

describeWithModel('with the model', () => {
  it('compares sources, though another call gave up the opening that they shared', async () => {
    const abort = new AbortController();
    const given = compare(articles, { by: 'source', signal: abort.signal });
    const kept = compare(articles, { by: 'source' });
    abort.abort('enough');
    await expect(given).rejects.toBe('enough');
    expect((await kept).claims[0]).toMatchObject({ status: 'shared', sides: ['Dispatch', 'Ledger'] });
  });

  it('runs the example to its end', async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ['examples/one-story.mjs']);
    expect(stdout).toMatch(/^ {2}.*port of Valdera.* \((Harbour Ledger|Meridian Dispatch)\)$/m);
    expect(stdout).toMatch(/^shared \[en, fr\] Ferries to the islands/m);
    expect(stdout).toMatch(/^(only|unsure) \[fr\] Les syndicats/m);
  });
});
