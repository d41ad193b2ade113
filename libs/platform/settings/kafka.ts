import { z } from 'zod';
import { secret } from './secret.ts';
import { byteSize, duration } from './units.ts';

const ADDRESS = /^(?:\[[0-9a-f:.]+\]|[\w.-]+):(\d{1,5})$/i;

const address = z
  .string()
  .trim()
  .refine((text) => Number(ADDRESS.exec(text)?.[1]) <= 65_535, {
    error: (issue) => `expected HOST:PORT, such as localhost:9092, not ${JSON.stringify(issue.input)}`,
  });

const commaSeparated = (given: unknown) =>
  typeof given === 'string' ? given.split(',').filter((part) => part.trim()) : given;

const tlsFiles = z
  .strictObject({
    ca: z.string().optional().describe("A PEM file of the authorities to trust, in place of Node.js's own."),
    cert: z.string().optional().describe('A PEM file with the client certificate.'),
    key: z.string().optional().describe('A PEM file with its key.'),
    passphrase: secret.optional().describe('For a key that is encrypted.'),
  })
  .refine(({ cert, key }) => !cert === !key, 'a client certificate needs both cert and key');

/** A client's secret goes to it. */
const tokenUrl = z.string().refine((given) => {
  const url = URL.parse(given);
  return (
    url?.protocol === 'https:' ||
    (url?.protocol === 'http:' && /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname))
  );
}, 'expected an HTTPS address');

const sasl = z
  .strictObject({
    mechanism: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer']))
      .describe('`plain`, `scram-sha-256`, `scram-sha-512` or `oauthbearer`.'),
    username: z.string().min(1).optional().describe("The name to log in with; for OAuth, the client's id."),
    password: secret.optional().describe("Its password; for OAuth, the client's secret."),
    tokenUrl: tokenUrl.optional().describe('For OAuth: the token endpoint, which is asked with those two.'),
    scope: z.string().min(1).optional().describe('For OAuth: the scope to ask for.'),
    tokenFile: z
      .string()
      .min(1)
      .optional()
      .describe('For OAuth, in place of all those: a file with a token that something else renews.'),
    extensions: z
      .record(z.string().regex(/^[A-Za-z]+$/), z.string().regex(/^[ -~]+$/))
      .optional()
      .describe("For OAuth: SASL extensions, such as Confluent's `logicalCluster` and `identityPoolId`."),
  })
  .superRefine((given, context) => {
    const isOAuth = given.mechanism === 'oauthbearer';
    const needed = !isOAuth
      ? ['username', 'password']
      : given.tokenFile
        ? ['tokenFile']
        : ['username', 'password', 'tokenUrl'];
    const allowed = ['mechanism', ...needed, ...(isOAuth ? ['extensions', !given.tokenFile && 'scope'] : [])];
    const complain = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });
    for (const key of needed) if (!(key in given)) complain(key, `${given.mechanism} needs it`);
    for (const key of Object.keys(given))
      if (!allowed.includes(key)) complain(key, 'this way of logging in has no use for it');
  });

export const kafkaSettings = {
  brokers: z
    .preprocess(commaSeparated, z.array(address))
    .default([])
    .describe('Kafka brokers, each as HOST:PORT. With none, topics and state are kept in the data folder.'),
  prefix: z
    .string()
    .regex(/^[\w.-]{0,200}$/, 'expected at most 200 letters, digits, dots, hyphens and underscores')
    .default('crosswire.')
    .describe('What the names of topics, consumer groups and transactional ids begin with on Kafka.'),
  kafka: z
    .strictObject({
      partitions: z
        .int()
        .min(1)
        .max(256)
        .optional()
        .describe(
          'The partitions of a topic, and so the most copies of a stage that can work at once. ' +
            'By default what the topics already have, or else 4. It cannot change later.',
        ),
      replication: z
        .int()
        .positive()
        .optional()
        .describe('The replicas of a new topic. By default the brokers there are, up to three.'),
      internalRetention: duration
        .optional()
        .describe(
          'How long a topic between two stages keeps its records, and so how long a stage may be down. ' +
            'By default as long as `retention`.',
        ),
      sessionTimeout: duration
        .prefault('20s')
        .describe('How long a copy may be silent before its tasks go to another.'),
      outageLimit: duration
        .prefault('5m')
        .describe('How long the brokers may be out of reach before a process that had reached them fails.'),
      batchLimit: byteSize
        .refine((bytes) => bytes >= 16e6 && bytes <= 2e9, 'expected 16MB to 2GB')
        .prefault('64MB')
        .describe(
          'The largest compressed batch, once unpacked. A larger one is passed over, with a dead letter.',
        ),
      tls: z
        .union([z.boolean(), tlsFiles], {
          error: 'expected true, false, or any of ca, cert, key and passphrase',
        })
        .default(false)
        .describe('`true` to connect with TLS, or the files to do so with.'),
      sasl: sasl.optional().describe('How to log in to the brokers.'),
    })
    .prefault({}),
};

export type KafkaSettings = z.infer<z.ZodObject<typeof kafkaSettings>>;
