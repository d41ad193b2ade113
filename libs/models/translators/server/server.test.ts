import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { translatorWith } from '../../../../test/support/translator.ts';
import { attemptAll, REST_AFTER_FAILURE, translateSettings, Untranslatable } from '../index.ts';

type Reply = [status: number, body: unknown] | undefined;

/** A translator whose server gives the replies in turn, and then the last again. Undefined never answers. */
async function translatorOf(settings: Record<string, unknown>, ...replies: Reply[]) {
  const requests: { path?: string; authorization?: string; body: any }[] = [];
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    requests.push({ path, authorization: headers.authorization, body: JSON.parse(await text(request)) });
    const reply = replies[Math.min(requests.length, replies.length) - 1];
    if (reply)
      response.writeHead(reply[0]).end(typeof reply[1] === 'string' ? reply[1] : JSON.stringify(reply[1]));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${settings.url ?? ''}`;
  const { translator, clock, logged } = translatorWith({ ...settings, url, concurrency: 1 });
  const ask = (text = 'Bonjour', from = 'fr') => translator.translate({ text, from, to: 'en' });
  return { translator, requests, clock, logged, ask };
}

describe('LibreTranslate', () => {
  const type = 'libretranslate';
  const hello: Reply = [200, { translatedText: 'Hello' }];

  it.each(['/mt', '/mt/', '/mt/translate'])('asks the server at %s once for each text', async (url) => {
    const { ask, requests } = await translatorOf({ type, url, key: 'k3y' }, hello);
    expect([...(await Promise.all([ask(), ask()])), await ask()]).toEqual(['Hello', 'Hello', 'Hello']);
    expect(requests).toEqual([
      {
        path: '/mt/translate',
        body: { q: 'Bonjour', source: 'fr', target: 'en', format: 'text', api_key: 'k3y' },
      },
    ]);
  });

  it.each([
    [400, 'fr is not supported'],
    [400, 'Invalid request: request (90) exceeds text limit (50)'],
    [500, 'Cannot translate text: 400 Bad Request: English (en) is not available as a target language'],
  ])('goes on after %i %s', async (status, error) => {
    const { translator, logged } = await translatorOf({ type }, [status, { error }], hello);
    const attempt = await attemptAll(
      translator,
      ['Salut', 'Bonjour'].map((line) => ({ text: line, from: 'fr', to: 'en' })),
    );
    expect(attempt).toEqual({ translations: [null, 'Hello'] });
    expect(logged.warn).toEqual([expect.stringContaining(error)]);
  });

  it.each<[Reply, RegExp]>([
    [[400, { error: 'Please contact the server operator to get an API key' }], /status 400: .* API key/],
    [[429, { error: 'Slowdown: 20 per 1 minute' }], /status 429/],
    [[502, '<h1>Bad Gateway</h1>'], /status 502$/],
    [[200, '<h1>Welcome</h1>'], /not one of the type libretranslate/],
  ])('leaves the server alone for a while after %j', async (reply, message) => {
    const { ask, requests, clock } = await translatorOf({ type }, reply, hello);
    await expect(ask()).rejects.toThrow(message);
    await expect(ask()).rejects.not.toBeInstanceOf(Untranslatable);
    expect(requests).toHaveLength(1);
    clock.now += REST_AFTER_FAILURE;
    expect(await ask()).toBe('Hello');
  });

  it('names Chinese by its characters, and does without the model for traditional ones', async () => {
    const { ask, requests } = await translatorOf(
      { type },
      hello,
      hello,
      [400, { error: 'zt is not supported' }],
      hello,
    );
    for (const line of ['这艘船离开了港口', '這艘船離開了港口', '颱風過後的臺灣'])
      expect(await ask(line, 'zh')).toBe('Hello');
    expect(requests.map(({ body }) => body.source)).toEqual(['zh', 'zt', 'zt', 'zh']);
  });

  it('gives up on a server that never answers', async () => {
    const { ask } = await translatorOf({ type, timeout: '50ms' }, undefined);
    await expect(ask()).rejects.toThrow(/failed: it did not answer within 50 ms/);
  });
});

describe('OpenAI-compatible servers', () => {
  const settings = { type: 'openai', url: '/v1', model: 'small', key: 'sk-123' };
  const completion = (content: string | null, finish_reason = 'stop'): Reply => [
    200,
    { choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason }] },
  ];

  it('keeps the text apart from the instruction, and the reasoning from the reply', async () => {
    const { ask, requests } = await translatorOf(settings, completion('<think>\nFrench.</think>\n\nHello\n'));
    expect(await ask()).toBe('Hello');
    const messages = [
      { role: 'system', content: expect.stringContaining('from French into English') },
      { role: 'user', content: 'Bonjour' },
    ];
    expect(requests).toEqual([
      { path: '/v1/chat/completions', authorization: 'Bearer sk-123', body: { model: 'small', messages } },
    ]);
  });

  it('drops reasoning whose opening tag was part of the prompt', async () => {
    const { ask } = await translatorOf(settings, completion('It is a French greeting.\n</think>\n\nHello'));
    expect(await ask()).toBe('Hello');
  });

  it.each(
    [
      completion('<think>It is French'),
      completion('Hel', 'length'),
      completion(null),
      completion('Once upon a time. '.repeat(20)),
    ].map((reply) => [reply]),
  )('takes no cut-off, empty or rambling reply for a translation (%#)', async (reply) => {
    const { ask } = await translatorOf(settings, reply);
    await expect(ask()).rejects.toBeInstanceOf(Untranslatable);
  });

  it('keeps a refused key out of the message', async () => {
    const { ask } = await translatorOf(settings, [
      401,
      { error: { message: 'Bad key: sk-123', code: 'invalid_api_key' } },
    ]);
    await expect(ask()).rejects.toThrow(/status 401: Bad key: \[secret\]$/);
  });

  it('needs a model', () => {
    const given = { type: 'openai', url: 'http://localhost:8080/v1' };
    expect(translateSettings.translator.safeParse(given).error?.message).toContain('needs a model');
  });
});
