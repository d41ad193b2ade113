// The schema of the chart's values. What `config` takes comes from the program's own settings.
import { z } from 'zod';
import { settingsSchema } from '../../dist/services/monitor/config/schema.js';

/** The chart has a value of its own for each of these. */
const SET_BY_THE_CHART = ['brokers', 'prefix', 'data', 'host', 'port', 'publicUrl', 'token', 'readToken'];

const text = z.string();
const name = text.min(1);
const anything = z.looseObject({});
const list = z.array(anything);
const labels = z.record(text, text);
const quantity = text.regex(/^\d+(\.\d+)?[KMGT]i?$/);

/** The configuration becomes a ConfigMap, which is no place for the secret itself. */
const reference = z.union([z.strictObject({ env: name }), z.strictObject({ file: name })]).optional();
const withKey = z.looseObject({ key: reference }).optional();

/** The program checks their values, and says better what is wrong. */
function keysBut(excluded, { shape }) {
  const keys = Object.keys(shape).filter((key) => !excluded.includes(key));
  return Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]));
}

const config = z.strictObject({
  ...keysBut(SET_BY_THE_CHART, settingsSchema),
  destinations: z
    .record(text, z.looseObject({ token: reference, secret: reference, password: reference }))
    .optional(),
  translator: z.union([z.boolean(), z.literal('off'), withKey.unwrap()]).optional(),
  encoder: z.strictObject({ server: withKey }).optional(),
  kafka: z
    .strictObject(keysBut(['partitions', 'tls', 'sasl'], settingsSchema.shape.kafka.unwrap()))
    .optional(),
});

const workload = { threads: z.int().positive().optional(), resources: anything };
const scalable = z.strictObject({ ...workload, replicas: z.int().min(0) });
const singleTask = z.strictObject({ ...workload, replicas: z.int().min(0).max(1), standby: z.boolean() });
const claim = { existingClaim: text, size: quantity, storageClass: text };
const feature = (rest) => z.strictObject({ enabled: z.boolean(), ...rest });

const values = z.strictObject({
  global: anything.optional(),
  image: z.strictObject({
    repository: name,
    tag: text,
    pullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']),
  }),
  imagePullSecrets: list,
  publicUrl: text.regex(/^(https?:\/\/[^/?#@]+\/?)?$/),
  token: z.strictObject({ name, key: name }),
  // Optional, as is `plainHttp`, since `helm upgrade --reuse-values` does not add a new default.
  readToken: z.strictObject({ name: text, key: name.optional() }).optional(),
  config,
  files: labels,
  env: list,
  envFrom: list,
  volumes: list,
  volumeMounts: list,
  embedded: z.strictObject({
    ...workload,
    folder: text.regex(/^\w[\w.-]*$/),
    persistence: z.strictObject(claim),
  }),
  kafka: z.strictObject({
    brokers: z.array(text.regex(/^[^\s,]+:\d+$/)),
    prefix: text.regex(/^[\w.-]+$/),
    partitions: z.int().min(1).max(256),
    tls: feature({ secret: text, ca: text, cert: text, key: text }),
    sasl: z.strictObject({
      mechanism: z.enum(['', 'plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer']),
      tokenUrl: text,
      scope: text,
      extensions: z.record(text, text),
      username: text,
      password: z.strictObject({ name: text, key: name }),
    }),
  }),
  services: z.strictObject({
    ingest: scalable,
    embed: scalable,
    cluster: singleTask,
    summarizer: scalable,
    alerter: singleTask,
    api: scalable,
  }),
  modelCache: z.strictObject({
    ...claim,
    create: z.boolean(),
    accessMode: z.enum(['ReadWriteMany', 'ReadWriteOnce']),
  }),
  service: z.strictObject({
    type: z.enum(['ClusterIP', 'NodePort', 'LoadBalancer']),
    port: z.int().min(1).max(65_535),
    annotations: labels,
  }),
  ingress: feature({
    className: text,
    host: text,
    tlsSecret: text,
    plainHttp: z.boolean().optional(),
    annotations: labels,
  }),
  serviceMonitor: feature({ interval: text.regex(/^\d+[sm]$/), labels }),
  prometheusRule: feature({ labels }),
  dashboards: feature({ labels, annotations: labels }),
  podSecurityContext: anything,
  securityContext: anything,
  podAnnotations: labels,
  podLabels: labels,
  nodeSelector: labels,
  tolerations: list,
  affinity: anything,
});

export function files() {
  const schema = z.toJSONSchema(values, { target: 'draft-7', io: 'input' });
  return { 'helm/values.schema.json': `${JSON.stringify(schema, null, 2)}\n` };
}
