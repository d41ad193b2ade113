import { generateKeyPairSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, fetch } from 'undici';
import { expect } from 'vitest';
import { freePorts } from '../../scripts/kafka/broker.mjs';
import { temporaryFolder } from '../support/folders.ts';
import { start } from './programs.ts';

const TOKEN = 'for-this-test';

/** A real kube-apiserver and etcd on loopback, with no nodes. */
export async function startKubernetes() {
  const folder = temporaryFolder();
  const file = (name: string, text: string | Buffer) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    return join(folder, name);
  };
  const [client, peer, port] = await freePorts(3);
  const etcd = `http://127.0.0.1:${client}`;
  start([
    'etcd',
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${etcd}`,
    `--advertise-client-urls=${etcd}`,
    `--listen-peer-urls=http://127.0.0.1:${peer}`,
  ]);
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = file('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }));
  const { until } = start([
    'kube-apiserver',
    `--etcd-servers=${etcd}`,
    `--cert-dir=${folder}`,
    `--secure-port=${port}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.0.0.0/24',
    `--token-auth-file=${file('tokens.csv', `${TOKEN},tester,1,system:masters\n`)}`,
    '--service-account-issuer=test',
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
  ]);

  const server = `https://127.0.0.1:${port}`;
  const authority = join(folder, 'apiserver.crt');
  /** With a body, it creates. Gives the reply, and throws on a refusal or a warning. */
  async function ask(path: string, body?: object): Promise<string> {
    const response = await fetch(server + path, {
      dispatcher: new Agent({ connect: { ca: readFileSync(authority) }, pipelining: 0 }),
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    expect(response.headers.get('warning')).toBeNull();
    return text;
  }
  await until(() => ask('/readyz'));

  const kubeconfig = {
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority': authority } }],
    users: [{ name: 'test', user: { token: TOKEN } }],
  };
  return { ask, until, kubeconfig: file('kubeconfig', JSON.stringify(kubeconfig)) };
}

/** Stands in for one of the Prometheus Operator's definitions. It takes any content. */
export function operatorResource(kind: string) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  return {
    metadata: { name: `${plural}.monitoring.coreos.com` },
    spec: {
      group: 'monitoring.coreos.com',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}
