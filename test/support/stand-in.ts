import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { vectorOfWords } from './assignments.ts';
import { withoutModel } from './cli.ts';

/**
 * The environment for a run whose encoder is a server on loopback, for the current test. Texts with the same words
 * get close vectors. It is quick, and needs no model.
 */
export async function withStandIn(): Promise<NodeJS.ProcessEnv> {
  const { encoder, stories } = shippedParameters();
  const embed = (text: string) =>
    Array.from(vectorOfWords(text), (value, at) => value + stories.projection.mean[at]!);
  const server = createServer(async (request, response) => {
    const { input } = (await json(request).catch(() => ({ input: [] }))) as { input: string[] };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ data: input.map((text, index) => ({ index, embedding: embed(text) })) }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    ...withoutModel(),
    CROSSWIRE_ENCODER_SERVER_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    CROSSWIRE_ENCODER_SERVER_MODEL: encoder,
  };
}
