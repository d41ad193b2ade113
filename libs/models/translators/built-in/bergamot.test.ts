import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { temporaryFolder } from '../../../../test/support/folders.ts';
import { describeNeeding } from '../../../../test/support/needs.ts';
import { findProgram } from '../../../../test/support/programs.ts';
import { tinyTranslator } from '../../../../test/support/tiny-translator.ts';
import { lexiconOf, SPANISH, startRegistry, translatorWith } from '../../../../test/support/translator.ts';
import { attemptAll, fetchPair, loadCatalogue, pairFolder, pairsOnDisk, Untranslatable } from '../index.ts';

const SHIP = 'El barco dejó el puerto con 212 pasajeros.';
const IN_ENGLISH = 'The ship left the port with 212 passengers.';
const MODEL = '/models/es-en/base-memory/exported/model.bin.gz';
const VOCABULARY = '/models/es-en/base-memory/exported/vocab.bin.gz';
const HOUR = 3_600_000;

function open({ url }: { url: string }, settings = {}, options = {}) {
  const opened = translatorWith({ mirror: url, ...settings }, options);
  const ask = (text = SHIP, from = 'es', to = 'en') => opened.translator.translate({ text, from, to });
  return { ...opened, ask };
}

beforeEach(() => {
  vi.stubEnv('XDG_CACHE_HOME', temporaryFolder());
  vi.stubEnv('no_proxy', '127.0.0.1');
});
afterEach(() => void vi.unstubAllEnvs());

describe('the engine', () => {
  it('translates with the best released model, which it downloads once', async () => {
    const registry = await startRegistry({});
    const wrong = tinyTranslator({ ...SPANISH, '▁barco': '▁storm' });
    registry.add('es-en', wrong, { architecture: 'tiny' });
    registry.add('es-en', wrong, { releaseStatus: null });
    registry.add('es-en', tinyTranslator(SPANISH), {
      architecture: 'base',
      releaseStatus: 'Release Desktop',
    });
    const { ask, logged } = open(registry);
    expect(await Promise.all([ask(), ask('Una tor\u00admenta cerró el puerto.')])).toEqual([
      IN_ENGLISH,
      'A storm closed the port.',
    ]);
    expect(logged.info[0]).toBe('downloading the model from Spanish to English, once');
    expect(await open(registry, {}, { mayDownload: false }).ask()).toBe(IN_ENGLISH);
    expect(registry.requests).toHaveLength(4);
  });

  it('goes through English, to a model with a vocabulary for each side', async () => {
    const french = lexiconOf(
      'The the ship left port with passengers',
      'Le le navire quitta port avec passagers',
    );
    const registry = await startRegistry();
    registry.add('en-fr', tinyTranslator(french, { isSplit: true }));
    expect(await open(registry).ask(SHIP, 'es', 'fr')).toBe('Le navire quitta le port avec 212 passagers.');
  });

  it('splits Chinese into sentences, and has traditional characters taken by their own model', async () => {
    // Only the start of what the model is given gets a capital.
    const simplified = { '▁船': '▁Ships', 船: '▁ships', 离开: '▁left', '。': '.' };
    const registry = await startRegistry({
      'zh-en': tinyTranslator(simplified),
      'zh_hant-en': tinyTranslator({ '▁船': '▁Boats', 離開: '▁sailed', '。': '.' }),
    });
    const { ask } = open(registry);
    expect(await ask('船离开。船离开。', 'zh')).toBe('Ships left. Ships left.');
    expect(await ask('船離開。', 'zh')).toBe('Boats sailed.');
  });

  it('sets aside a model that it crashes on, and goes on with the others', async () => {
    const registry = await startRegistry();
    registry.add('pt-en', { ...tinyTranslator(SPANISH), model: Buffer.alloc(4096, 7) });
    const { ask, logged } = open(registry);
    for (const text of ['O navio', 'O porto'])
      await expect(ask(text, 'pt')).rejects.toThrow(
        /crashed with the model from Portuguese to English: .*set aside/,
      );
    expect(await ask()).toBe(IN_ENGLISH);
    expect(logged.warn).toHaveLength(1);
  });

  it('tells once of a broken model, though another for the same language works', async () => {
    const registry = await startRegistry({
      'zh-en': tinyTranslator({ '▁船': '▁Ships', 离开: '▁left', '。': '.' }),
      'zh_hant-en': { ...tinyTranslator({}), model: Buffer.alloc(4096, 7) },
    });
    const { ask, logged } = open(registry);
    for (const text of ['船离开。', '船离开']) {
      await expect(ask('船離開。', 'zh')).rejects.toThrow('set aside');
      expect(await ask(text, 'zh')).toContain('Ships left');
    }
    expect(logged.warn).toHaveLength(1);
  });

  it('keeps within its memory, and names the setting', async () => {
    const large = { ...tinyTranslator(SPANISH) };
    large.model = Buffer.concat([large.model!, Buffer.alloc(60e6)]);
    const registry = await startRegistry({ 'es-en': large });
    await expect(open(registry, { memory: '300MB' }).ask()).rejects.toThrow('translator.memory, now 300 MB');
    expect(await open(registry).ask()).toBe(IN_ENGLISH);
  });

  it('shows nothing of a model that talks nonsense, and sets it aside for a while', async () => {
    const { translator, ask, logged, clock } = open(
      await startRegistry({ 'es-en': tinyTranslator({ ...SPANISH, 2: '7' }) }),
    );
    const passages = Array.from({ length: 15 }, (_, at) => ({
      text: `El barco con 2${41 + at} pasajeros.`,
      from: 'es',
      to: 'en',
    }));
    expect((await attemptAll(translator, passages)).translations.filter(Boolean)).toEqual([]);
    await expect(ask('El barco dejó el puerto.')).rejects.toThrow('set aside');
    expect(logged.warn).toEqual([
      expect.stringMatching(/Spanish to English is set aside.*15 of its last 15.*numbers/),
    ]);
    clock.now += 6 * HOUR;
    expect(await ask('El barco dejó el puerto.')).toBe('The ship left the port.');
  });
});

describeNeeding('pgrep', findProgram('pgrep') !== undefined, "the engine's process", () => {
  const own = () =>
    execFileSync('pgrep', ['-P', String(process.pid), '-f', 'engine-process'])
      .toString()
      .trim()
      .split('\n')
      .map(Number);

  it('is started again when it is killed, and loses no text', async () => {
    const { ask, logged } = open(await startRegistry());
    await ask('El barco.');
    const engine = own().at(-1)!;
    process.kill(engine, 'SIGSTOP');
    const asked = ask();
    await new Promise((resolve) => setTimeout(resolve, 20));
    process.kill(engine, 'SIGKILL');
    expect([await asked, logged.warn]).toEqual([IN_ENGLISH, []]);
  });
});

describe('a model', () => {
  it('with the wrong hash is not kept, is told of once, and is tried for less and less often', async () => {
    const registry = await startRegistry();
    const right = registry.served.get(MODEL)!;
    registry.served.set(MODEL, gzipSync('something else'));
    const { ask, logged, clock } = open(registry);
    for (const minutes of [0, 0.5, 1, 2]) {
      clock.now = minutes * 60_000;
      await expect(ask()).rejects.toThrow('wrong SHA-256 hash');
    }
    expect(registry.requests).toEqual(['/db/models.json', MODEL, MODEL]);
    expect([logged.warn.length, readdirSync(pairFolder('es-en')), pairsOnDisk()]).toEqual([1, [], []]);
    registry.served.set(MODEL, right);
    clock.now += HOUR;
    expect(await ask()).toBe(IN_ENGLISH);
  });

  it('is resumed where its download was cut', async () => {
    const registry = await startRegistry();
    registry.send = async (path, body, response) => {
      if (path !== MODEL || response.statusCode === 206) return response.end(body);
      response.write(body.subarray(0, 1000));
      await vi.waitFor(
        () => expect(readFileSync(join(pairFolder('es-en'), 'model.gz.part'))).toHaveLength(1000),
        60_000,
      );
      return response.destroy();
    };
    expect(await open(registry).ask()).toBe(IN_ENGLISH);
    expect(registry.requests.slice(1, 3)).toEqual([MODEL, `${MODEL} bytes=1000-`]);
  });

  it('is refused if a file that has no hash is cut short, or is a web page', async () => {
    const registry = await startRegistry();
    for (const body of [registry.served.get(VOCABULARY)!.subarray(0, 200), Buffer.from('<html>Sign in')]) {
      registry.served.set(VOCABULARY, body);
      await expect(open(registry).ask()).rejects.toThrow('no sound gzip file');
    }
    expect(registry.requests.filter((path) => path === MODEL)).toHaveLength(1);
  });

  it('that was damaged on disk is mended, but only with the files that were pinned', async () => {
    const registry = await startRegistry();
    await open(registry).ask();
    writeFileSync(join(pairFolder('es-en'), 'vocab'), 'damaged');
    await expect(open(registry, {}, { mayDownload: false }).ask()).rejects.toThrow(
      'is damaged; `crosswire models fetch es-en`',
    );
    const pinned = registry.served.get(VOCABULARY)!;
    registry.served.set(VOCABULARY, gzipSync(tinyTranslator({}).vocab!));
    await expect(open(registry).ask()).rejects.toThrow('wrong SHA-256 hash');
    registry.served.set(VOCABULARY, pinned);
    expect(await open(registry).ask()).toBe(IN_ENGLISH);
  });

  it('keeps working when the download of a retrained one fails half way', async () => {
    await open(await startRegistry()).ask();
    const next = await startRegistry({
      'es-en': tinyTranslator({ ...SPANISH, '▁barco': '▁boat', '▁nave': '▁vessel' }),
    });
    const entry = (await loadCatalogue(next.url, { fresh: true })).get('es-en')!;
    const vocabulary = next.served.get(VOCABULARY)!;
    const ask = () => open(next, {}, { mayDownload: false }).ask();
    next.served.delete(VOCABULARY);
    await expect(fetchPair(next.url, 'es-en', entry)).rejects.toThrow('404');
    expect(await ask()).toBe(IN_ENGLISH);
    next.served.set(VOCABULARY, vocabulary);
    await fetchPair(next.url, 'es-en', entry);
    expect(await ask()).toBe(IN_ENGLISH.replace('ship', 'boat'));
  });

  it('that the registry lacks is told of once, and so is a registry that is down', async () => {
    const registry = await startRegistry();
    const { ask, logged } = open(registry);
    for (const text of ['Habari', 'Asante'])
      await expect(ask(text, 'sw')).rejects.toBeInstanceOf(Untranslatable);
    await expect(ask('Habari', '../x')).rejects.toBeInstanceOf(Untranslatable);
    expect(
      logged.warn.filter((line) => line.endsWith('Mozilla has no model from Swahili to English')),
    ).toHaveLength(1);

    vi.stubEnv('XDG_CACHE_HOME', temporaryFolder());
    registry.served.clear();
    const down = open(registry);
    for (const lang of ['es', 'fr', 'de'])
      await expect(down.ask(SHIP, lang)).rejects.not.toBeInstanceOf(Untranslatable);
    expect(down.logged.warn).toEqual([
      expect.stringMatching(/answered 404.*HTTPS_PROXY.*translator\.mirror/),
    ]);
    expect(registry.requests).toHaveLength(2);
  });

  it('is not downloaded for a command that ends', async () => {
    const registry = await startRegistry();
    expect(open(registry, {}, { mayDownload: false }).translator).toBeUndefined();
    registry.add('fr-en', tinyTranslator({}));
    await open(registry).ask();
    registry.requests.length = 0;
    await expect(open(registry, {}, { mayDownload: false }).ask('Le navire', 'fr')).rejects.toThrow(
      'models fetch fr-en',
    );
    expect(registry.requests).toEqual([]);
  });
});
