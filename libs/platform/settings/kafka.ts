import { z } from 'zod';
import { secret } from './secret.ts';
import { duration } from './units.ts';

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

const sasl = z.strictObject({
  mechanism: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512']))
    .describe('`plain`, `scram-sha-256` or `scram-sha-512`.'),
  username: z.string().min(1).describe('The name to log in with.'),
  password: secret.describe('Its password.'),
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
