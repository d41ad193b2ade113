import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { loadSettings } from '../../services/monitor/config/load.ts';
import { SERVICES } from '../../services/monitor/services.ts';
import { temporaryFolder } from '../support/folders.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { describeWithModel } from '../support/model.ts';
import { startReceiver } from '../support/receiver.ts';
import { type Container, expectSummaries, runContainers } from './containers.ts';
import { describeWithPrograms, LONG, outputOf } from './programs.ts';
import { panelQueries, ruleSelectors, startPrometheus } from './prometheus.ts';

const SETTINGS = 'deploy/crosswire/crosswire.yaml';
const [SCRAPE] = parse(readFileSync('deploy/prometheus/prometheus.yml', 'utf8')).scrape_configs;

async function servicesOf(files: string[], env: NodeJS.ProcessEnv = {}): Promise<any> {
  const named = files.flatMap((file) => ['-f', `deploy/${file}`]);
  const unset = { DEMO: '', CROSSWIRE_TOKEN: '', PUBLIC_URL: '' };
  const config = await outputOf(['docker-compose', ...named, 'config', '--format', 'json'], {
    ...unset,
    ...env,
  });
  return JSON.parse(config).services;
}

const imageVariables = Object.fromEntries(
  [...readFileSync('deploy/Dockerfile', 'utf8').matchAll(/^ENV (\w+)=(.*)/gm)].map(([, name, value]) => [
    name,
    value,
  ]),
);

describeWithPrograms(['docker-compose', 'prometheus'], 'Compose', () => {
  it('publishes on loopback alone, and has Prometheus scrape every service', async () => {
    const services = await servicesOf(['compose.yaml']);
    const ports = Object.values<any>(services).flatMap(({ ports = [] }) => ports);
    expect(new Set(ports.map((port) => port.host_ip))).toEqual(new Set(['127.0.0.1']));
    expect(SCRAPE.dns_sd_configs[0].names).toEqual(SERVICES);
    for (const name of SERVICES) expect(services[name].command).toEqual(['run', '--only', name]);
  });

  it("gives Grafana's admin a password of its own, once, in a new volume and in one with a database", async () => {
    const { entrypoint, environment } = (await servicesOf(['compose.yaml'])).grafana;
    const passwords = new Set<string>();
    for (const hasDatabase of [false, true]) {
      const root = temporaryFolder();
      const moved = (text: string) =>
        text.replaceAll('$$', '$').replace(/\/(var\/lib|run\.sh)/g, `${root}$&`);
      mkdirSync(moved('/var/lib/grafana'), { recursive: true });
      if (hasDatabase) writeFileSync(moved('/var/lib/grafana/grafana.db'), '');
      // Stand-ins for the image's programs, which print the password that they are given.
      const program = (name: string, text: string) =>
        writeFileSync(join(root, name), `#!/bin/sh\n${text}`, { mode: 0o755 });
      program('run.sh', 'cat "$GF_SECURITY_ADMIN_PASSWORD__FILE"');
      program('grafana', 'printf "reset "; cat');
      const file = moved(environment.GF_SECURITY_ADMIN_PASSWORD__FILE);
      const env = { PATH: `${root}:${process.env.PATH}`, GF_SECURITY_ADMIN_PASSWORD__FILE: file };
      const [first, second] = [
        await outputOf(entrypoint.map(moved), env),
        await outputOf(entrypoint.map(moved), env),
      ];
      expect(second).toMatch(/^\S{32}\n$/);
      expect(first).toBe(hasDatabase ? `reset ${second}${second}` : second);
      expect(statSync(file).mode & 0o077).toBe(0);
      passwords.add(second);
    }
    expect(passwords.size).toBe(2);
  });

  it('points all that translate at LibreTranslate, as an option', async () => {
    const { summarizer, alerter, api, libretranslate } = await servicesOf([
      'compose.yaml',
      'compose.translate.yaml',
    ]);
    for (const { environment } of [summarizer, alerter, api]) {
      const { translator } = loadSettings({ file: SETTINGS, variables: environment, flags: {} });
      expect(translator).toMatchObject({ type: 'libretranslate', url: 'http://libretranslate:5000' });
    }
    expect(libretranslate.environment.LT_UPDATE_MODELS).toBe('true');
    expect(libretranslate.environment.LT_LOAD_ONLY).toContain('en');
  });

  describeWithModel('as plain processes', () =>
    describeWithKafka('on a broker', (broker) => {
      it('makes summaries, and has data for the panels and rules about Kafka and headlines', {
        timeout: LONG,
      }, async () => {
        // These processes listen on loopback, so only their address shows that they are for other machines.
        const services = await servicesOf(['compose.yaml'], { DEMO: '1', PUBLIC_URL: 'https://news.test' });
        const { origin } = new URL((await startReceiver()).url);
        const settings = readFileSync(SETTINGS, 'utf8').replace('http://alertmanager:9093', origin);
        const containers = SERVICES.map((name): Container => {
          const { entrypoint, command, environment } = services[name];
          return {
            name,
            command: [...(entrypoint ?? ['crosswire']), ...command].map((word) =>
              word.replaceAll('$$', '$').replace(environment.CROSSWIRE_BROKERS, broker.address),
            ),
            env: { ...imageVariables, ...environment, CROSSWIRE_BROKERS: broker.address },
            files: { '/etc/crosswire/crosswire.yaml': settings },
          };
        });
        const running = await runContainers(containers);
        const api = running.at(-1)!;
        await expectSummaries(api, (await api.exec(['crosswire', 'token'])).trim());
        expect(await (await fetch(`http://${api.address}/metrics`)).text()).not.toContain('title=');

        // The file that Prometheus is told to read, where the api service has the same volume.
        const named: string = SCRAPE.authorization.credentials_file;
        const mount = services.prometheus.volumes.find(({ target }: any) => target === dirname(named));
        const { target } = services.api.volumes.find(({ source }: any) => source === mount.source);
        const file = join(api.root, target, basename(named));
        const headers = { authorization: `Bearer ${readFileSync(file, 'utf8').trim()}` };
        const overview = await (await fetch(`http://${api.address}/api/v1/overview`, { headers })).json();
        expect(overview.mayChange).toBe(false);
        const addresses = running.map(({ address }) => address);
        const { until, lacking } = await startPrometheus(addresses, { credentials_file: file });
        const queries = [...panelQueries, ...ruleSelectors].filter((query) =>
          /_(kafka|stage|top_story)_/.test(query),
        );
        await until(async () => expect(await lacking(queries)).toEqual([]));
      });
    }),
  );
});
