import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { temporaryFolder } from '../support/folders.ts';
import type { Container } from './containers.ts';
import { outputOf } from './programs.ts';

export const ON_KAFKA = ['-f', 'helm/examples/kafka.yaml'];

export const MODES: [string, string[]][] = [
  ['embedded', []],
  ['on Kafka', ON_KAFKA],
];

export function withValues(values: object): string[] {
  const file = join(temporaryFolder(), 'values.json');
  writeFileSync(file, JSON.stringify(values));
  return ['-f', file];
}

export async function render(flags: string[]): Promise<any[]> {
  const text = await outputOf(['helm', 'template', 'news', 'helm', '--namespace', 'desk', ...flags]);
  return parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
}

/** What a reference to a key of a Secret gives, where the chart makes that Secret. */
export function secretIn(objects: any[], { name, key }: { name: string; key: string }): string {
  return atob(objects.find(({ kind, metadata }) => kind === 'Secret' && metadata.name === name).data[key]);
}

/** Does the kubelet's part: resolves each Deployment's variables and files. `secrets` has their keys by name. */
export function containersOf(objects: any[], secrets: Record<string, Record<string, string>>): Container[] {
  const ofKind = (wanted: string) => objects.filter(({ kind }) => kind === wanted);
  const filesOf = ({ configMap, secret }: any): Record<string, string> => {
    if (configMap) return ofKind('ConfigMap').find(({ metadata }) => metadata.name === configMap.name).data;
    return secret ? secrets[secret.secretName]! : {};
  };
  return ofKind('Deployment').map(({ metadata, spec }) => {
    const { containers, volumes } = spec.template.spec;
    const [{ args, env, volumeMounts }] = containers;
    const variables = env.map(({ name, value, valueFrom }: any) => [
      name,
      value ??
        secrets[valueFrom.secretKeyRef.name]?.[valueFrom.secretKeyRef.key] ??
        secretIn(objects, valueFrom.secretKeyRef),
    ]);
    const files = volumeMounts.flatMap(({ name, mountPath }: any) =>
      Object.entries(filesOf(volumes.find((volume: any) => volume.name === name))).map(([file, text]) => [
        `${mountPath}/${file}`,
        text,
      ]),
    );
    return {
      name: metadata.labels['app.kubernetes.io/component'],
      command: ['crosswire', ...args],
      env: Object.fromEntries(variables),
      files: Object.fromEntries(files),
    };
  });
}
