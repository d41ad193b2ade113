import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { Cli, withoutModel } from '../support/cli.ts';
import { describeWithModel } from '../support/model.ts';
import { startReceiver } from '../support/receiver.ts';
import { runContainers } from './containers.ts';
import { describeWithPrograms, LONG, outputOf } from './programs.ts';
import {
  filledIn,
  filters,
  panelQueries,
  panels,
  ruleSelectors,
  rules,
  startPrometheus,
} from './prometheus.ts';

const RULE_TESTS = 'deploy/prometheus/rules.test.yml';
const isOfKafka = (query: string) => query.includes('crosswire_kafka_');

/** What must be above zero once the demo has played a while. Others, such as errors, need only be there. */
const BUSY =
  /_(articles_total|stories_open|stories_opened_total|stories_new_total|stories_multilingual_total|claims_total|publishers|revision_delay|stage_records|stage_active|feed_polls|encoder|alerts_total|cpu|memory|store)/;

it('says what to do for each rule, and tests each', () => {
  const tests = readFileSync(RULE_TESTS, 'utf8');
  for (const { alert, annotations } of rules) {
    expect(annotations.action, alert).toMatch(/\w+ \w+/);
    expect(tests).toContain(`alertname: ${alert}`);
  }
});

describeWithPrograms(['promtool', 'prometheus', 'amtool'], 'monitoring', () => {
  it('has rules that fire when they should', () => outputOf(['promtool', 'test', 'rules', RULE_TESTS]));

  it('has valid configurations, which tell news from faults', async () => {
    // The file of its token is there only under Compose.
    await outputOf(['promtool', 'check', 'config', '--syntax-only', 'deploy/prometheus/prometheus.yml']);
    const route = (...labels: string[]) =>
      outputOf([
        'amtool',
        'config',
        'routes',
        'test',
        '--config.file=deploy/alertmanager/alertmanager.yml',
        ...labels,
      ]);
    expect(await route('alertname=new-story', 'story=s1')).toBe('newsroom\n');
    expect(await route('alertname=CrosswireSilent')).toBe('operators\n');
  });

  it('has well-formed metrics before the first article, each in the manual', async () => {
    const env = {
      ...withoutModel(),
      CROSSWIRE_PORT: '0',
      CROSSWIRE_DESTINATIONS: '{ desk: { type: slack, url: "http://127.0.0.1:9" } }',
    };
    const [, address] = await new Cli(['run', '--demo'], { env }).printed(/serving (http:[\d./:]+)/);
    const metrics = await (await fetch(`${address}metrics`)).text();
    execFileSync('promtool', ['check', 'metrics'], { input: metrics });
    const manual = readFileSync('docs/metrics.md', 'utf8');
    const names = [...metrics.matchAll(/^# TYPE (\w+)/gm)].map(([, name]) => name!);
    const listed = [...manual.matchAll(/^\| `(crosswire_\w+)`/gm)].map(([, name]) => name!);
    expect(names.sort()).toEqual(listed.filter((name) => !isOfKafka(name)).sort());
    const unset = names.filter((name) => !new RegExp(`^${name}(_count)?[{ ]`, 'm').test(metrics));
    expect(unset.filter((name) => !/_publishers$|_wall_/.test(name))).toEqual([]);
  });

  describeWithModel('of the demo', () => {
    it('has data for every query of the dashboards and rules', { timeout: LONG }, async () => {
      const settings = {
        languages: ['de'],
        encoder: { threads: 1 },
        alerts: [{ on: 'blind-spot', wait: '1s', minPublishers: 2, to: ['desk'] }],
        destinations: { desk: { type: 'webhook', url: (await startReceiver()).url } },
      };
      const [demo] = await runContainers([
        {
          name: 'demo',
          command: ['crosswire', 'run', '--demo', '--data', '/data/store', '--config', '/etc/demo.yaml'],
          env: {},
          files: { '/etc/demo.yaml': stringify(settings) },
        },
      ]);
      const { until, ask, query, lacking } = await startPrometheus([demo!.address]);
      const queries = [...panelQueries, ...ruleSelectors].filter((query) => !isOfKafka(query));
      const busy = panelQueries.filter((query) => BUSY.test(query));
      await until(async () => expect(await lacking(queries)).toEqual([]));
      await until(async () => expect(await lacking(busy, (value) => value > 0)).toEqual([]));

      // Each table's columns are fields that its queries give, and each filter has choices that narrow it.
      for (const { title, targets, transformations } of panels.filter(({ type }) => type === 'table')) {
        const { renameByName, excludeByName } = transformations.at(-1).options;
        const results = await Promise.all(targets.map(({ expr }: any) => query(filledIn(expr))));
        const labels = new Set(results.flat().flatMap(({ metric }: any) => Object.keys(metric)));
        const named = Object.keys({ ...renameByName, ...excludeByName }).filter(
          (name) => !/^(Value|Time)/.test(name),
        );
        expect([...labels].sort(), title).toEqual(named.sort());
      }
      const [{ expr: wall }] = panels.find(({ title }) => title === 'Top stories').targets;
      expect(filters.map(({ name }) => name)).toEqual(['lang', 'topic', 'country', 'tag']);
      for (const { name, query: variable } of filters) {
        const [, selector, label] = /^label_values\((.+), (\w+)\)$/.exec(filledIn(variable))!;
        await until(async () => {
          const choice = (await query(selector!)).at(-1).metric[label!];
          expect(await query(filledIn(wall, { [name]: [choice, 'none'] })), name).not.toEqual([]);
          expect(await query(filledIn(wall, { [name]: [choice.slice(1)] })), name).toEqual([]);
        });
      }

      await until(async () => {
        const evaluated = (await ask('rules')).groups.flatMap((group: any) => group.rules);
        expect(evaluated.map(({ health }: any) => health)).toEqual(rules.map(() => 'ok'));
      });
      const { alerts } = await ask('alerts');
      expect(alerts.filter(({ labels }: any) => labels.story)).toEqual([]);
      expect(await ask('label/job/values?match[]=crosswire_memory_bytes')).toEqual(['crosswire']);
    });
  });
});
