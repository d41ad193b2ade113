import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cacheFolder } from '../libs/models/encoder/index.ts';
import { describeWithApertium } from './support/apertium.ts';
import { describeWithBrowser } from './support/browser.ts';
import { Cli, crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { startReceiver } from './support/receiver.ts';
import { AFTER_INGEST, publish, startMonitor } from './support/served.ts';
import { rss } from './support/site.ts';
import { tinyTranslator } from './support/tiny-translator.ts';
import { lexiconOf, SPANISH, startRegistry } from './support/translator.ts';

const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 300_000, interval: 500 });
/** Each starts the program several times. This only has to end one that hangs. */
const SLOW = 900_000;

const SHIP = 'El barco dejó el puerto con 212 pasajeros';
const IN_ENGLISH = 'The ship left the port with 212 passengers';

/** A cache that has the real encoder and no translator, and a mirror on loopback. */
function withMirror({ url }: { url: string }): NodeJS.ProcessEnv {
  const cache = temporaryFolder();
  mkdirSync(join(cache, 'crosswire/models'), { recursive: true });
  symlinkSync(cacheFolder(), join(cache, 'crosswire/models', basename(cacheFolder())));
  return { ...withoutModel(), XDG_CACHE_HOME: cache, CROSSWIRE_TRANSLATOR_MIRROR: url };
}

describe('models', () => {
  it(
    'lists, fetches and removes translators, and only fetching needs a network',
    async () => {
      const registry = await startRegistry();
      registry.add('en-fr', tinyTranslator({}));
      const env = { ...withoutModel(), CROSSWIRE_TRANSLATOR_MIRROR: registry.url, CROSSWIRE_LANGUAGES: 'fr' };
      const models = (...args: string[]) => crosswire(['models', ...args], { env });
      const listed = async () =>
        Object.fromEntries(
          (await models('list', '--json')).rows().map(({ name, present }) => [name, present]),
        );

      expect(await listed()).toMatchObject({
        [basename(cacheFolder())]: false,
        'es-en': false,
        'ja-en': false,
        'en-fr': false,
      });
      expect(registry.requests).toEqual([]);
      expect(await models('fetch', 'Spanish', 'sw')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('no model from Swahili to English'),
      });
      registry.served.clear();
      expect(await listed()).toMatchObject({ 'es-en': true, 'en-fr': true });
      expect(await models('remove', 'es')).toMatchObject({ status: 0, stdout: 'removed es-en\n' });
      expect(await listed()).toMatchObject({ 'es-en': false, 'en-fr': true });
      expect(await models('remove', '../..')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('no model is named'),
      });
    },
    SLOW,
  );
});

describeWithModel('the built-in translator', () => {
  it(
    'is tried by `models check`, which refuses what does not mean the same',
    async () => {
      const registry = await startRegistry();
      const nonsense = lexiconOf(
        'O navio deixou o porto com passageiros',
        'My aunt bakes lemon cakes for weddings',
      );
      registry.add('pt-en', tinyTranslator(nonsense));
      const ended = await crosswire(['models', 'check', 'es', 'pt', '--json'], { env: withMirror(registry) });
      expect(ended.rows()).toMatchObject([{ from: 'es', translation: `${IN_ENGLISH}.` }]);
      expect(ended).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/pt: .*does not mean what the original does/),
      });
    },
    SLOW,
  );

  it(
    'is not downloaded by a command that ends, which uses it once it is there',
    async () => {
      const registry = await startRegistry();
      const place = { cwd: temporaryFolder(), env: withMirror(registry) };
      writeFileSync(join(place.cwd, 'news.xml'), rss([SHIP], '<title>Faro</title><language>es</language>'));
      for (const command of [
        'summarize news.xml',
        'compare news.xml',
        'replay news.xml --data a',
        'run --once --port 0 --feeds news.xml --data b',
      ]) {
        const { stdout, stderr } = await crosswire(command.split(' '), {
          ...place,
          env: { ...place.env, CROSSWIRE_FULL_TEXT_ENABLED: 'false' },
        });
        expect([stdout, stderr]).toEqual([
          expect.stringContaining(`[es] ${SHIP}`),
          expect.stringContaining('models fetch es'),
        ]);
      }
      expect(registry.requests).toEqual([]);
      await crosswire(['models', 'fetch', 'es'], place);
      const [{ id }] = (await crosswire(['stories', '--json', '--data', 'a'], place)).rows();
      for (const command of [`stories ${id} --data a`, 'replay news.xml --data c'])
        expect((await crosswire(command.split(' '), place)).stdout).toContain(
          `${IN_ENGLISH} [machine translation from es]\n[es] ${SHIP}`,
        );
    },
    SLOW,
  );

  describeWithBrowser('in a monitor', (open) => {
    it(
      'gets its model unasked, and its translations pass the check and reach the page',
      async () => {
        const registry = await startRegistry({ 'es-en': tinyTranslator(SPANISH) });
        const store = ['--data', temporaryFolder()];
        await publish(store, {
          lang: 'es',
          title: SHIP,
          text: 'Una tormenta cerró el puerto durante 3 días.',
        });
        const { origin, cli } = await startMonitor([...store, ...AFTER_INGEST], withMirror(registry));
        const page = await open(origin);
        await eventually(() => page.locator('.row h2').allTextContents()).toEqual([
          `${SHIP}${IN_ENGLISH} machine translation`,
        ]);
        await eventually(() => page.locator('.row .lead').textContent()).toContain(
          'A storm closed the port for 3 days.',
        );
        expect(cli.stderr.match(/downloading the model from Spanish to English/g)).toHaveLength(1);
        expect((await cli.stop()).status).toBe(0);
      },
      SLOW,
    );
  });
});

describeWithModel('a story in Spanish alone', () => {
  describeWithApertium('with a server', (server) => {
    describeWithBrowser('is read in English', (open) => {
      const TITLE = 'El volcán destruye nueve casas en Vesna';
      const OTHER = 'Un volcán destruye nueve casas y una escuela en Vesna';
      const LEAD =
        'El volcán destruyó nueve casas en Vesna durante la noche, y 212 personas dejaron el pueblo.';

      it(
        'everywhere that it is quoted',
        async () => {
          await fetch(`${server.url}/translate?langpair=spa|eng&q=hola`);
          const [cwd, chat] = [temporaryFolder(), await startReceiver()];
          const settings = {
            destinations: { chat: { type: 'slack', url: chat.url } },
            alerts: [{ name: 'any', on: 'new-story', minPublishers: 2, to: ['chat'] }],
          };
          writeFileSync(join(cwd, 'crosswire.yaml'), JSON.stringify(settings));
          const place = {
            cwd,
            env: {
              CROSSWIRE_TRANSLATOR: JSON.stringify({ type: 'apertium', url: server.url, timeout: '100s' }),
            },
          };
          const monitor = new Cli(['run', '--port', '0', ...AFTER_INGEST], place);
          const [, origin] = await monitor.printed(/serving (http:\/\/[\d.:]+)/);
          const read = async (path: string) => (await fetch(origin + path)).text();
          const found = async () => JSON.parse(await read('/api/v1/stories?q=volcano&by=words')).items;
          const report = (source: string, title: string, text: string) =>
            publish(['--data', join(cwd, '.crosswire')], {
              lang: 'es',
              source,
              url: `https://${source}.example/1`,
              title,
              text,
            });
          // An alert waits only so long for a translation, so the story has one before the rule fires.
          await report('faro', TITLE, LEAD);
          await eventually(found).toHaveLength(1);
          await report(
            'eco',
            OTHER,
            'El volcán de Vesna destruyó nueve casas, y 340 personas dejaron el pueblo.',
          );
          await eventually(async () => (await found())[0]?.articleCount).toBe(2);
          const [{ id }] = await found();

          const page = await open(origin!);
          const shown = (selector: string) =>
            eventually(async () => (await page.locator(selector).allTextContents()).join('\n'));
          const both = /volcán destruye.*volcano destroys.*machine translation/;
          await shown('.row h2').toMatch(both);
          await page.locator('.row h2 a').click();
          await shown('h1').toMatch(both);
          await shown('.summary blockquote').toMatch(/personas.*people.*machine translation/);
          await shown('.figure blockquote').toMatch(/personas.*people.*machine translation/);
          await shown('.article').toMatch(/escuela.*school.*machine translation/);
          await page.goto(`${origin}/alerts`);
          await shown('.row h2').toMatch(both);
          await page.goto(`${origin}/?q=houses`);
          await shown('.row h2').toMatch(both);

          const texts = [
            ...(await Promise.all(
              ['/feed.atom', '/api/v1/export?format=csv', `/api/v1/stories/${id}/export`].map(read),
            )),
            (await crosswire(['stories', id], place)).stdout,
          ];
          for (const text of texts)
            for (const part of [/volcano destroys/, /volcán destruye/, /machine translation/i])
              expect(text).toMatch(part);
          expect((await crosswire(['tail', 'alerts', '--no-follow'], place)).stdout).toMatch(
            /volcano destroys.*machine translation from es/,
          );
          await eventually(() => chat.posts[0]?.body).toMatch(
            /volcano destroys.*machine translation of: .*volcán/,
          );
        },
        SLOW,
      );
    });
  });
});
