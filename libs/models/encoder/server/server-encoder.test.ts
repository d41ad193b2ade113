import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { Failure, InputError, PassingFailure } from '../../../platform/errors/index.ts';
import { listen } from '../fixtures/loopback.ts';
import { openServer } from '../fixtures/open-server.ts';
import { vectorsOfHeadlines } from '../index.ts';

type Reply = (response: ServerResponse, input: string[]) => unknown;

/** Vectors that are not of unit length, and out of order. Each tells the length of its text. */
const vectors: Reply = (response, input) => {
  const data = input.map((text, index) => ({ index, embedding: [text.length, 1] }));
  response.end(JSON.stringify({ data: data.reverse() }));
};

const refusal =
  (status: number, body: object = {}, headers = {}): Reply =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));

const lengths = (all: Float32Array[]) => all.map(([length, one]) => Math.round(length! / one!));

/** A server that gives the replies that are queued, and its standing one after those. */
async function setUp() {
  const replies: Reply[] = [];
  const standing = { reply: vectors };
  const requests: { request: IncomingMessage; body: any }[] = [];
  const server = await listen(async (request, response) => {
    const body: any = await json(request).catch(() => undefined);
    if (!body) return;
    requests.push({ request, body });
    (replies.shift() ?? standing.reply)(response, body.input);
  });
  return {
    ...server,
    replies,
    standing,
    requests,
    inputs: () => requests.slice(1).map(({ body }) => body.input),
  };
}

describe('an embeddings server', () => {
  it.each([
    ['', '/v1/embeddings'],
    ['/v1/', '/v1/embeddings'],
    ['/openai/embeddings?api-version=1', '/openai/embeddings?api-version=1'],
  ])('at "%s" is asked at %s', async (given, path) => {
    const { url, requests } = await setUp();
    await openServer({ url: url + given });
    expect(requests[0]!.request.url).toBe(path);
  });

  it('gets the model, key and prefix, and its vectors are ordered and scaled', async () => {
    const { url, requests } = await setUp();
    const encoder = await openServer({ url, key: 'k3y', prefix: 'q: ' });
    const all = await encoder.encode(['a', 'bbb']);
    expect(requests[1]!.body).toEqual({ model: 'tiny', input: ['q: a', 'q: bbb'], encoding_format: 'float' });
    expect(requests[1]!.request.headers.authorization).toBe('Bearer k3y');
    expect([encoder.name, lengths(all)]).toEqual(['tiny "q: "', [4, 6]]);
    expect(Math.hypot(...all[0]!)).toBeCloseTo(1);
  });

  it('gets batches, urgent ones before those of the background', async () => {
    const { url, inputs } = await setUp();
    const encoder = await openServer({ url, batchSize: 2, concurrency: 1 });
    await Promise.all([encoder.encode([...'abcde'], { background: true }), encoder.encode(['urgent'])]);
    expect(inputs()).toEqual([['a', 'b'], ['urgent'], ['c', 'd'], ['e']]);
  });

  it('gets smaller batches when it finds one too large, and the texts whole', async () => {
    const { url, replies, inputs } = await setUp();
    const encoder = await openServer({ url });
    replies.push(refusal(413));
    expect(lengths(await encoder.encode(['a', 'bb', 'ccc']))).toEqual([1, 2, 3]);
    expect(inputs().slice(1)).toEqual([['a'], ['bb', 'ccc']]);
  });

  it.each<[string, Reply]>([
    ['it is busy', refusal(429, {}, { 'retry-after': '0' })],
    ['it is loading', refusal(503)],
  ])('is asked again when %s', async (_, reply) => {
    const { url, replies } = await setUp();
    const onRetry = vi.fn();
    const encoder = await openServer({ url }, { onRetry });
    replies.push(reply);
    expect(lengths(await encoder.encode(['abc']))).toEqual([3]);
    expect(onRetry).toHaveBeenCalledOnce();
  });

  const faults: [string, Reply][] = [
    ['answers 500', refusal(500)],
    ['answers 502', refusal(502)],
    ['answers 400', refusal(400)],
    ['answers 403', refusal(403)],
    ['finds any length too much', refusal(413)],
    ['gives no numbers', refusal(200, { data: [{ embedding: [null, 1] }] })],
    ['breaks the connection', (response) => response.destroy()],
  ];

  it.each(faults)('blames no text when it %s once', async (_, fault) => {
    const { url, replies } = await setUp();
    const encoder = await openServer({ url });
    replies.push(fault);
    expect(lengths(await encoder.encode(['abc']))).toEqual([3]);
  });

  it.each(faults)('blames the text when it %s for that one alone', async (_, fault) => {
    const { url, standing } = await setUp();
    const encoder = await openServer({ url });
    standing.reply = (response, input) => (input.includes('bad') ? fault : vectors)(response, input);
    const error = await encoder.encode(['a', 'bad', 'cc']).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error).not.toBeInstanceOf(Failure);
    expect(error.message).toContain('not the one that begins "bad"');
    expect(lengths(await encoder.encode(['a', 'cc']))).toEqual([1, 2]);
  });

  it.each(faults)('blames no text when it %s for every one', async (_, fault) => {
    const { url, standing } = await setUp();
    const encoder = await openServer({ url }, { longestWait: 20 });
    standing.reply = fault;
    await expect(encoder.encode(['a', 'bb'])).rejects.toBeInstanceOf(PassingFailure);
  });

  it('gives the other vectors to work that can do without one, but not while it is down', async () => {
    const { url, standing } = await setUp();
    const encoder = await openServer({ url }, { longestWait: 20 });
    standing.reply = (response, input) => (input.includes('bad') ? refusal(500) : vectors)(response, input);
    const found = await vectorsOfHeadlines(
      encoder,
      ['a', 'bad', 'cc'].map((title) => ({ title })),
    );
    expect(found.map((vector) => vector && lengths([vector])[0])).toEqual([1, undefined, 2]);
    standing.reply = refusal(500);
    await expect(vectorsOfHeadlines(encoder, [{ title: 'ddd' }])).rejects.toBeInstanceOf(PassingFailure);
  });

  it('blames no text when it answers for none but the shortest', async () => {
    const { url, standing } = await setUp();
    const encoder = await openServer({ url }, { longestWait: 20 });
    standing.reply = (response, input) =>
      input[0]!.length > 20 ? response.destroy() : vectors(response, input);
    await expect(encoder.encode(['long '.repeat(20)])).rejects.toBeInstanceOf(PassingFailure);
  });

  it('is left alone for as long as it asks, also by later calls', async () => {
    const { url, replies, inputs } = await setUp();
    const encoder = await openServer({ url }, { longestWait: 20 });
    replies.push(refusal(429, {}, { 'retry-after': '500' }));
    for (const text of 'ab') await expect(encoder.encode([text])).rejects.toThrow('answered 429');
    expect(inputs()).toEqual([['a']]);
  });

  it.each<[Reply, string]>([
    [refusal(400, { error: { message: 'No such model.' } }), 'answered 400: No such model.'],
    [
      refusal(401, { error: 'k3y is revoked' }),
      'answered 401: [secret] is revoked. Check encoder.server.key.',
    ],
    [refusal(404), 'answered 404: Not Found. Check encoder.server.url and .model.'],
    [refusal(307, {}, { location: '/elsewhere' }), 'answered 307: Temporary Redirect.'],
    [(response) => response.end('<html>'), 'did not answer with a vector for each text.'],
    [refusal(200, { data: [] }), 'did not answer with a vector for each text.'],
    [refusal(200, { data: [{ embedding: [null, 1] }] }), 'did not answer with a vector for each text.'],
    [refusal(200, { data: [{ embedding: [1, 2, 3] }] }), 'now gives vectors of 3 numbers, not 2.'],
  ])('is not asked again after an error that will stay: %#', async (reply, message) => {
    const { url, replies, inputs } = await setUp();
    const encoder = await openServer({ url, key: 'k3y', batchSize: 1, concurrency: 1 });
    replies.push(reply, reply);
    const error = await encoder.encode(['a', 'b']).catch((error) => error);
    expect(error).toBeInstanceOf(Failure);
    expect(error.message).toContain(`The embeddings server at ${url}/v1/embeddings ${message}`);
    expect(inputs()).toEqual([['a'], ['news 1']]);
  });

  it('is given up on after retryFor, and used again when it is back', async () => {
    const { url, stop, restart } = await setUp();
    const encoder = await openServer({ url, retryFor: '50ms' });
    stop();
    await expect(encoder.encode(['a'])).rejects.toThrow('gave no answer');
    await restart();
    expect(await encoder.encode(['a'])).toHaveLength(1);
  });

  it('is not waited for when it is down or silent at the start', async () => {
    const { url, stop, replies } = await setUp();
    replies.push(() => {});
    await expect(openServer({ url, timeout: '20ms' })).rejects.toThrow('did not answer within 20 ms');
    stop();
    await expect(openServer({ url })).rejects.toThrow('gave no answer');
  });

  it('is not waited for after an interrupt', async () => {
    const { url, replies } = await setUp();
    const interrupt = new AbortController();
    const encoder = await openServer({ url }, { signal: interrupt.signal, onRetry: () => interrupt.abort() });
    replies.push(refusal(503, {}, { 'retry-after': '500' }));
    await expect(encoder.encode(['a'])).rejects.toBeInstanceOf(Failure);
  });
});
