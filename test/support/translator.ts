import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { type Check, openTranslator, translateSettings } from '../../libs/models/translators/index.ts';
import { checkWith } from '../../services/monitor/translation.ts';
import { tinyTranslator } from './tiny-translator.ts';

/** A translator for the current test, with what it has logged, and its clock. It checks all but the meaning. */
export function translatorWith(
  given: object,
  { mayDownload = true, check = checkWith(async () => undefined) as Check } = {},
) {
  const logged = { info: [] as string[], warn: [] as string[], debug: [] as string[] };
  const log: any = Object.fromEntries(
    Object.entries(logged).map(([level, lines]) => [level, (line: string) => lines.push(line)]),
  );
  const clock = { now: 0 };
  const settings = translateSettings.translator.parse(given);
  if (settings?.type === 'built-in' && !settings.mirror.startsWith('http://127.0.0.1:'))
    throw new Error('a test needs a mirror of its own');
  const translator = openTranslator(settings, { check, log, mayDownload, now: () => clock.now })!;
  onTestFinished(() => translator?.close());
  return { translator, logged, clock };
}

/** From words in turn, each the start of a word. */
export function lexiconOf(from: string, to: string): Record<string, string> {
  const targets = to.split(' ');
  return Object.fromEntries(from.split(' ').map((word, at) => [`▁${word}`, `▁${targets[at]}`]));
}

export const SPANISH = lexiconOf(
  'El el barco dejó puerto con pasajeros Una tormenta cerró durante días capitán pidió ayuda',
  'The the ship left port with passengers A storm closed for days captain requested help',
);

const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** A server of the shape of Mozilla's registry, for the current test. */
export async function startRegistry(
  pairs: Record<string, Record<string, Buffer>> = { 'es-en': tinyTranslator(SPANISH) },
) {
  const served = new Map<string, Buffer>();
  const models: Record<string, any[]> = {};

  function add(
    pair: string,
    contents: Record<string, Buffer>,
    { architecture = 'base-memory', releaseStatus = 'Release' as string | null } = {},
  ) {
    const files: any = {};
    for (const [role, content] of Object.entries(contents)) {
      const path = `models/${pair}/${architecture}/exported/${role}.bin.gz`;
      served.set(`/${path}`, gzipSync(content));
      files[role] =
        role === 'model'
          ? { path, uncompressedSize: content.length, uncompressedHash: sha256(content) }
          : { path };
    }
    const [sourceLanguage, targetLanguage] = pair.split('-');
    models[pair] = [
      ...(models[pair] ?? []),
      { architecture, releaseStatus, sourceLanguage, targetLanguage, files },
    ];
    // A client that followed this address would find nobody there.
    served.set(
      '/db/models.json',
      Buffer.from(
        JSON.stringify({ generated: '2030-01-01T00:00:00Z', baseUrl: 'http://127.0.0.1:9', models }),
      ),
    );
  }
  for (const [pair, contents] of Object.entries(pairs)) add(pair, contents);

  const registry = {
    url: '',
    add,
    served,
    /** Each as its path, and the range if it has one. */
    requests: [] as string[],
    send: (_path: string, body: Buffer, response: ServerResponse): unknown => response.end(body),
  };
  const server = createServer(({ url = '', headers: { range } }, response) => {
    registry.requests.push(range ? `${url} ${range}` : url);
    const body = served.get(url)?.subarray(Number(/\d+/.exec(range ?? '')?.[0] ?? 0));
    if (!body?.length) return void response.writeHead(body ? 416 : 404).end();
    response.statusCode = range ? 206 : 200;
    registry.send(url, body, response.setHeader('content-length', body.length));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  registry.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return registry;
}
