import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { freePorts } from '../../scripts/kafka/broker.mjs';
import { jarFolder } from '../../scripts/kafka/jars.mjs';
import { runToEnd, send, sink, summing, valuesOf } from '../contract/stages.ts';
import { temporaryFolder } from '../support/folders.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { startSite } from '../support/site.ts';
import { PATIENTLY, topicSettings, worldOn } from './world.ts';

let port = 0;

/** A broker with a policy for topics, which takes unsigned OAuth tokens and wants them again every few seconds. */
async function managed(folder: string) {
  const policy = join(import.meta.dirname, 'Policy.java');
  const jars = readdirSync(jarFolder).map((jar) => join(jarFolder, jar));
  execFileSync('java', [
    '-m',
    'jdk.compiler/com.sun.tools.javac.Main',
    '-proc:none',
    '-cp',
    jars.join(delimiter),
    '-d',
    folder,
    policy,
  ]);
  [port] = await freePorts(1);
  return {
    listeners: [{ name: 'OAUTH', protocol: 'SASL_PLAINTEXT', port }],
    properties: {
      'create.topic.policy.class.name': 'Policy',
      'sasl.enabled.mechanisms': 'OAUTHBEARER',
      'listener.name.oauth.oauthbearer.sasl.jaas.config':
        'org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;',
      'listener.name.oauth.oauthbearer.connections.max.reauth.ms': 20_000,
    },
  };
}

function token(seconds: number): string {
  const parts = [{ alg: 'none' }, { sub: 'desk', exp: Math.floor(Date.now() / 1000) + seconds }];
  return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
}

async function startIssuer() {
  const forms: string[] = [];
  const site = await startSite({
    '/token': (request, response) => {
      void text(request).then((form) => {
        forms.push(form);
        const isKnown = request.headers.authorization === `Basic ${btoa('desk:a%2Bb')}`;
        const answer = isKnown ? { access_token: token(600), expires_in: 4 } : { error: 'invalid_client' };
        response.writeHead(isKnown ? 200 : 401).end(JSON.stringify(answer));
      });
      return undefined;
    },
  });
  return {
    forms,
    login: { tokenUrl: site.url('/token'), username: 'desk', password: 'a+b', scope: 'kafka' },
  };
}

function tokenFile(seconds: number) {
  const file = join(temporaryFolder(), 'token');
  writeFileSync(file, `${token(seconds)}\n`);
  return { tokenFile: file };
}

const withOAuth = (login: object) =>
  worldOn(
    { address: `127.0.0.1:${port}` },
    { partitions: 1, sasl: { mechanism: 'oauthbearer', ...login } },
  ).connect();

describeWithKafka(
  'a managed cluster',
  (broker) => {
    it('makes topics without a setting that its policy refuses', async () => {
      const { prefix, connect } = worldOn(broker);
      await send(await connect(), 'a', 1);
      expect(await topicSettings(broker, `${prefix}table`)).toMatchObject({
        'unclean.leader.election.enable': 'false',
        'segment.bytes': String(64 * 2 ** 20),
      });
    });

    it("repeats the policy's words where it cannot give way", async () => {
      const runtime = await worldOn(broker, { partitions: 7 }).connect();
      await expect(send(runtime, 'a', 1)).rejects.toThrow(/This plan allows 6 partitions.*crosswire topics/);
    });

    it('runs a stage with OAuth, and renews its token', async () => {
      const { forms, login } = await startIssuer();
      const runtime = await withOAuth({ ...login, extensions: { logicalCluster: 'one' } });
      await send(runtime, 'a', 1, 2);
      await runToEnd(runtime, summing());
      const asked = forms.length;
      await expect.poll(() => runtime.end(sink).then(() => forms.length), PATIENTLY).toBeGreaterThan(asked);
      expect(await valuesOf(runtime, sink)).toEqual([1, 3]);
      expect(forms[0]).toBe('grant_type=client_credentials&scope=kafka');
    }, 300_000);

    it('logs in with the token of a file', async () => {
      expect(await (await withOAuth(tokenFile(600))).end(sink)).toEqual({});
    });

    it('names a refused secret, and a refused token', async () => {
      const { login } = await startIssuer();
      await expect(withOAuth({ ...login, password: 'wrong' })).rejects.toThrow('status 401 (invalid_client)');
      await expect(withOAuth(tokenFile(-600))).rejects.toThrow('it refused the OAuth token');
    });
  },
  managed,
);
