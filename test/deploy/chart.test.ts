import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { temporaryFolder } from '../support/folders.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { lockedDown, PASSWORD, ports } from '../support/locked-down.ts';
import { describeWithModel } from '../support/model.ts';
import { DEMO_FEEDS } from '../support/news.ts';
import { startReceiver } from '../support/receiver.ts';
import { containersOf, MODES, ON_KAFKA, render, secretIn, withValues } from './chart.ts';
import { expectSummaries, runContainers } from './containers.ts';
import { operatorResource, startKubernetes } from './kubernetes.ts';
import { describeWithPrograms, LONG, outputOf } from './programs.ts';

const TOKEN = 'a-token-for-this-test';

/** Two of the demo's feeds, mounted as an operator's files are. */
function demoFeeds() {
  const feeds = DEMO_FEEDS.filter((path) => /harbour|courrier/.test(path));
  return {
    files: Object.fromEntries(feeds.map((path) => [basename(path), readFileSync(path, 'utf8')])),
    config: { feeds: feeds.map((path) => `/etc/crosswire/${basename(path)}`), fullText: { enabled: false } },
  };
}

it("has the package's version", () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(parse(readFileSync('helm/Chart.yaml', 'utf8'))).toMatchObject({ version, appVersion: version });
});

describeWithPrograms(['helm', 'promtool'], 'the chart', () => {
  it.each(MODES)('passes a strict lint, %s', (_, flags) =>
    outputOf(['helm', 'lint', '--strict', 'helm', ...flags]),
  );

  it.each([
    ['services.cluster.replicas=2', /cluster.replicas/],
    ['services.alerter.replicas=2', /alerter.replicas/],
    ['services.embed.replicas=5', /above kafka.partitions/],
    ['embedded.replicas=2', /replicas/],
    ['kafka.tls.cert=tls.crt', /both kafka.tls.cert and kafka.tls.key/],
    ['kafka.tls.enabled=false', /TLS files need kafka.tls.enabled/],
    ['kafka.sasl.username=', /a login needs/],
    ['ingress.host=', /needs ingress.host/],
    ['ingress.tlsSecret=', /needs either ingress.tlsSecret/],
    ['ingress.plainHttp=true', /needs either ingress.tlsSecret/],
    ['config.readToken=in-plain-sight', /readToken/],
    ['config.langauges=en', /langauges/],
    ['config.token=in-plain-sight', /token/],
    ['config.translator.key=in-plain-sight', /translator.key/],
  ])('refuses %s', async (value, message) => {
    const error = await render([...ON_KAFKA, '--set', value]).catch((thrown) => thrown);
    expect(error.message.slice(error.message.indexOf('\n'))).toMatch(message);
  });

  it('refuses copies of a service without brokers', async () => {
    await expect(render(['--set', 'services.api.replicas=2'])).rejects.toThrow(/need kafka.brokers/);
  });

  it('has an ingress for HTTPS alone, unless it is told that TLS ends before it', async () => {
    const ingressWith = async (ingress: object) =>
      (await render([...ON_KAFKA, ...withValues({ ingress })])).find(({ kind }) => kind === 'Ingress');
    expect(await ingressWith({ annotations: { mine: 'kept' } })).toMatchObject({
      metadata: { annotations: { mine: 'kept', 'kubernetes.io/ingress.allow-http': 'false' } },
      spec: { tls: [{ hosts: ['news.example.org'], secretName: 'news-tls' }] },
    });
    const { metadata, spec } = await ingressWith({ tlsSecret: '', plainHttp: true });
    expect([metadata.annotations, spec.tls]).toEqual([undefined, undefined]);
  });

  it("hands Prometheus a token that only reads: the operator's, or else one of its own", async () => {
    for (const readToken of [null, { name: 'mine' }]) {
      const objects = await render(withValues({ serviceMonitor: { enabled: true }, readToken }));
      const { credentials } = objects.find(({ kind }) => kind === 'ServiceMonitor').spec.endpoints[0]
        .authorization;
      const [monitor] = containersOf(objects, {
        crosswire: { token: TOKEN },
        mine: { 'read-token': 'my own' },
      });
      expect(credentials.name === 'mine').toBe(readToken !== null);
      expect(monitor!.env.CROSSWIRE_READ_TOKEN).toBe(readToken ? 'my own' : secretIn(objects, credentials));
    }
  });

  it("gives the rules the release's own job, and ships the dashboards whole", async () => {
    const objects = await render(ON_KAFKA);
    const specOf = (wanted: string) => objects.find(({ kind }) => kind === wanted).spec;
    const file = join(temporaryFolder(), 'rules.json');
    writeFileSync(file, JSON.stringify(specOf('PrometheusRule')));
    await outputOf(['promtool', 'check', 'rules', file]);
    const jobs = [...readFileSync(file, 'utf8').matchAll(/job=\\"(.*?)\\"/g)].map(([, job]) => job);
    expect([...new Set(jobs)]).toEqual([specOf('ServiceMonitor').endpoints[0].relabelings[0].replacement]);

    const { data } = objects.find(({ metadata }) => metadata.labels.grafana_dashboard);
    const newsroom = readFileSync('deploy/grafana/generated/newsroom.json', 'utf8');
    expect(JSON.parse(data['crosswire-newsroom.json'])).toEqual(JSON.parse(newsroom));
  });

  describeWithPrograms(['kube-apiserver', 'etcd'], 'on a real API server', () => {
    it('installs and upgrades in both modes, as restricted pods', { timeout: LONG }, async () => {
      const { ask, until, kubeconfig } = await startKubernetes();
      for (const kind of ['ServiceMonitor', 'PrometheusRule']) {
        await ask('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', operatorResource(kind));
        await until(async () => expect(await ask('/apis/monitoring.coreos.com/v1')).toContain(kind));
      }
      for (const [index, [, flags]] of MODES.entries()) {
        const name = `mode-${index}`;
        await ask('/api/v1/namespaces', {
          metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
        });
        await ask(`/api/v1/namespaces/${name}/serviceaccounts`, { metadata: { name: 'default' } });
        const release = ['news', 'helm', '--kubeconfig', kubeconfig, '--namespace', name, ...flags];
        const env = { KUBECACHEDIR: temporaryFolder() };
        await outputOf(['helm', 'install', ...release], env);
        const madeTokens = async () =>
          JSON.parse(await ask(`/api/v1/namespaces/${name}/secrets?fieldSelector=type=Opaque`)).items.map(
            ({ data }: any) => data,
          );
        const before = await madeTokens();
        expect(before).toHaveLength(flags.length > 0 ? 1 : 0);
        await outputOf(['helm', 'upgrade', ...release, '--set', 'config.words=80'], env);
        expect(await madeTokens()).toEqual(before);

        // No controller runs here, so the pods are made by hand.
        const { items } = JSON.parse(await ask(`/apis/apps/v1/namespaces/${name}/deployments`));
        expect(items).toHaveLength(flags.length > 0 ? 6 : 1);
        for (const { metadata, spec } of items) {
          await ask(`/api/v1/namespaces/${name}/pods`, {
            metadata: { name: metadata.name },
            spec: spec.template.spec,
          });
        }
      }
    });
  });

  describeWithModel('as plain processes', () => {
    it('makes summaries embedded', { timeout: LONG }, async () => {
      const objects = await render(withValues(demoFeeds()));
      const [monitor] = await runContainers(containersOf(objects, { crosswire: { token: TOKEN } }));
      await expectSummaries(monitor!, TOKEN);
    });

    describeWithPrograms(['openssl'], 'with TLS and SCRAM', () =>
      describeWithKafka(
        'on a broker',
        (broker) => {
          it('makes summaries', { timeout: LONG }, async () => {
            const { files, config } = demoFeeds();
            const values = withValues({
              files,
              config: { ...config, destinations: { desk: { url: (await startReceiver()).url } } },
              kafka: { brokers: [`127.0.0.1:${ports.both}`], partitions: 2, sasl: { username: 'desk' } },
            });
            const containers = containersOf(await render([...ON_KAFKA, ...values]), {
              crosswire: { token: TOKEN, 'webhook-secret': 'whsec_c2VjcmV0' },
              'kafka-ca': { 'ca.crt': readFileSync(join(broker.folder, 'ca.crt'), 'utf8') },
              'kafka-user': { password: PASSWORD },
            });
            // A broker's first handshakes are slow. Kubernetes would restart a pod that gave up on one.
            const login = ['security.protocol=sasl_ssl', 'sasl.mechanism=PLAIN', 'sasl.username=desk'];
            const access = [
              ...login,
              `sasl.password=${PASSWORD}`,
              `ssl.ca.location=${join(broker.folder, 'ca.crt')}`,
            ];
            await broker.kcat([
              '-L',
              '-b',
              `127.0.0.1:${ports.both}`,
              ...access.flatMap((setting) => ['-X', setting]),
            ]);

            const running = await runContainers(containers);
            await expectSummaries(running.find(({ name }) => name === 'api')!, TOKEN);
            expect(await broker.records('crosswire.summaries')).not.toEqual([]);
          });
        },
        lockedDown,
      ),
    );
  });
});
