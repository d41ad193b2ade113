import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { beforeAll, expect, it } from 'vitest';
import { runToEnd, send, sink, summing, valuesOf } from '../contract/stages.ts';
import { crosswire } from '../support/cli.ts';
import { describeWithKafka, freshPrefix } from '../support/kafka.ts';
import { lockedDown, PASSWORD, ports } from '../support/locked-down.ts';
import { describeWithModel } from '../support/model.ts';
import { describeNeeding } from '../support/needs.ts';
import { findProgram } from '../support/programs.ts';
import { adminOf, createTopic, worldOn } from './world.ts';

const login = (mechanism: string, password = PASSWORD, username = 'desk') => ({
  mechanism,
  username,
  password,
});

describeNeeding('openssl', findProgram('openssl') !== undefined, 'a locked-down cluster', () =>
  describeWithKafka(
    'with TLS, logins and ACLs',
    (broker) => {
      const file = (name: string) => join(broker.folder, name);
      const trusting = { ca: file('ca.crt') };
      const certified = { ...trusting, cert: file('client.crt'), key: file('client.key') };
      // A broker's first handshake is slow, and kcat can be told to wait for it.
      beforeAll(async () => {
        const files = [
          `ca.location=${certified.ca}`,
          `certificate.location=${certified.cert}`,
          `key.location=${certified.key}`,
        ];
        const settings = ['security.protocol=ssl', ...files.map((setting) => `ssl.${setting}`)].flatMap(
          (setting) => ['-X', setting],
        );
        await broker.kcat(['-L', '-b', `127.0.0.1:${ports.tls}`, ...settings]);
      });

      const through = (listener: keyof typeof ports, kafka: object) =>
        worldOn({ address: `127.0.0.1:${ports[listener]}` }, { partitions: 1, ...kafka });

      it.each([
        ['a client certificate', 'tls', { tls: certified }],
        ['PLAIN', 'login', { sasl: login('plain') }],
        ['SCRAM-SHA-256', 'login', { sasl: login('SCRAM-SHA-256') }],
        ['SCRAM-SHA-512 over TLS', 'both', { tls: trusting, sasl: login('scram-sha-512') }],
      ] as const)('runs a stage with %s', async (_, listener, kafka) => {
        const runtime = await through(listener, kafka).connect();
        await send(runtime, 'a', 1, 2);
        await runToEnd(runtime, summing());
        expect(await valuesOf(runtime, sink)).toEqual([1, 3]);
      });

      it.each([
        [
          'a wrong PLAIN password',
          'login',
          { sasl: login('plain', 'wrong') },
          'refused the user name or password of desk',
        ],
        [
          'a wrong SCRAM password',
          'login',
          { sasl: login('scram-sha-256', 'wrong') },
          'refused the user name or password',
        ],
        ['no login', 'login', {}, 'a login (kafka.sasl)'],
        [
          'a login that is not wanted',
          'tls',
          { tls: certified, sasl: login('plain') },
          'leave out kafka.sasl',
        ],
        ['no TLS', 'tls', {}, 'TLS (kafka.tls)'],
        ['TLS that is not wanted', 'login', { tls: true }, 'does not speak TLS'],
        ['an unknown authority', 'tls', { tls: true }, 'name its authority in kafka.tls.ca'],
        ['no client certificate', 'tls', { tls: trusting }, 'client certificate'],
        [
          "another's key",
          'tls',
          { tls: { ...certified, key: file('ca.key') } },
          'cannot use the files in kafka.tls',
        ],
      ] as const)('names the cause of %s', async (_, listener, kafka, cause) => {
        await expect(through(listener, kafka).connect()).rejects.toThrow(cause);
      });

      const asLimited = (prefix: string, password = PASSWORD) => ({
        env: {
          CROSSWIRE_BROKERS: `127.0.0.1:${ports.login}`,
          CROSSWIRE_PREFIX: prefix,
          CROSSWIRE_KAFKA_SASL_MECHANISM: 'plain',
          CROSSWIRE_KAFKA_SASL_USERNAME: 'limited',
          CROSSWIRE_KAFKA_SASL_PASSWORD: password,
        },
      });

      it('fails with one line for a wrong password, and does not repeat it', async () => {
        const { status, stderr } = await crosswire(['stories'], asLimited('p.', 'hunter2'));
        expect(status).toBe(1);
        expect(stderr).toMatch(/^error: .*refused the user name or password of limited.*\n$/);
        expect(stderr).not.toContain('hunter2');
      });

      it('points to `crosswire topics` where an ACL is missing', async () => {
        const { status, stderr } = await crosswire(['tail', 'alerts'], asLimited('p.'));
        expect(status).toBe(1);
        expect(stderr).toMatch(/p\.alerts: .*`crosswire topics` lists the ACLs/);
      });

      async function provide(needs: any[]): Promise<void> {
        const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } =
          kafkajs as any;
        const constant = (name: string) => name.replace(/-|(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase();
        const acl = needs
          .filter(({ type }) => type === 'acl')
          .flatMap(({ resource, name, pattern, operations }) =>
            operations.map((operation: string) => ({
              resourceType: AclResourceTypes[constant(resource)],
              resourceName: name,
              resourcePatternType: ResourcePatternTypes[constant(pattern)],
              principal: 'User:limited',
              host: '*',
              operation: AclOperationTypes[constant(operation)],
              permissionType: AclPermissionTypes.ALLOW,
            })),
          );
        await (await adminOf(broker)).createAcls({ acl });
        // Brokers apply changes in order, so the ACLs hold once the topics are seen.
        for (const { name, partitions, config } of needs.filter(({ type }) => type === 'topic')) {
          await createTopic(broker, name, partitions, config);
        }
      }

      it('prints the command for a retention that it may not raise', async () => {
        const prefix = freshPrefix();
        const small = { CROSSWIRE_KAFKA_REPLICATION: '1', CROSSWIRE_KAFKA_PARTITIONS: '1' };
        await provide((await crosswire(['topics', '--json', '--prefix', prefix], { env: small })).rows());
        const env = { ...asLimited(prefix).env, CROSSWIRE_RETENTION: '60d' };
        const { status, stderr } = await crosswire(['topics', '--create'], { env });
        expect(status, stderr).toBe(0);
        expect(stderr).toContain(
          `kafka-configs.sh --bootstrap-server 127.0.0.1:${ports.login} --command-config ADMIN.properties --alter ` +
            `--entity-type topics --entity-name ${prefix}embedded --add-config retention.ms=5184000000`,
        );
      });

      describeWithModel('given only what `crosswire topics` prints', () => {
        it('runs every stage, and every command', async () => {
          const prefix = freshPrefix();
          const env = { CROSSWIRE_KAFKA_REPLICATION: '1', CROSSWIRE_KAFKA_PARTITIONS: '2' };
          await provide((await crosswire(['topics', '--json', '--prefix', prefix], { env })).rows());
          const run = async (args: string[], input?: string) => {
            const ended = await crosswire([...args, '--json'], { ...asLimited(prefix), input });
            expect(ended.status, ended.stderr).toBe(0);
            return ended.rows();
          };
          expect(await run(['topics', '--create'])).toMatchObject([{ partitions: 2 }]);
          await run(
            ['publish', '-'],
            '{"id":"mine","title":"A lighthouse keeper retires after forty years"}\n',
          );
          await run(['run', '--demo', '--once', '--port', '0', '--brokers', `127.0.0.1:${ports.login}`]);
          const stories = await run(['stories']);
          expect(stories.flatMap(({ articles }) => articles)).toContainEqual(
            expect.objectContaining({ id: 'mine' }),
          );
          expect(stories.some(({ languages }) => languages.length > 2)).toBe(true);
          expect(await run(['tail', 'alerts', '--no-follow'])).not.toEqual([]);
          expect(await run(['feeds', 'list'])).toContainEqual(expect.objectContaining({ state: 'ok' }));
        }, 400_000);
      });
    },
    lockedDown,
  ),
);
