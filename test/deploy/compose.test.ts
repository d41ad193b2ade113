import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { loadSettings } from '../../services/cli/config/load.ts';
import { SERVICES } from '../../services/cli/monitor/services.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { describeWithModel } from '../support/model.ts';
import { startReceiver } from '../support/receiver.ts';
import { type Container, expectSummaries, runContainers } from './containers.ts';
import { describeWithPrograms, LONG, outputOf } from './programs.ts';
import { panelQueries, ruleSelectors, startPrometheus } from './prometheus.ts';

const SETTINGS = 'deploy/crosswire/crosswire.yaml';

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
    const { scrape_configs } = parse(readFileSync('deploy/prometheus/prometheus.yml', 'utf8'));
    expect(scrape_configs[0].dns_sd_configs[0].names).toEqual(SERVICES);
    for (const name of SERVICES) expect(services[name].command).toEqual(['run', '--only', name]);
  });

  it('points the summarizer at LibreTranslate, as an option', async () => {
    const { summarizer, libretranslate } = await servicesOf(['compose.yaml', 'compose.translate.yaml']);
    const { translator } = loadSettings({ file: SETTINGS, variables: summarizer.environment, flags: {} });
    expect(translator).toMatchObject({ type: 'libretranslate', url: 'http://libretranslate:5000' });
    expect(libretranslate.environment.LT_LOAD_ONLY).toContain('en');
  });

  describeWithModel('as plain processes', () =>
    describeWithKafka('on a broker', (broker) => {
      it('makes summaries, and has data for the panels and rules about Kafka', {
        timeout: LONG,
      }, async () => {
        const services = await servicesOf(['compose.yaml'], { DEMO: '1' });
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
        const { until, lacking } = await startPrometheus(running.map(({ address }) => address));
        const api = running.at(-1)!;
        await expectSummaries(api, readFileSync(join(api.root, 'data/token'), 'utf8').trim());

        const queries = [...panelQueries, ...ruleSelectors].filter((query) => /_(kafka|stage)_/.test(query));
        await until(async () => expect(await lacking(queries)).toEqual([]));
      });
    }),
  );
});
