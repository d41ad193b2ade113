import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { freePorts } from '../../scripts/kafka/broker.mjs';
import { temporaryFolder } from '../support/folders.ts';
import { start } from './programs.ts';

const RULES = 'deploy/prometheus/rules.yml';

export const rules: any[] = parse(readFileSync(RULES, 'utf8')).groups.flatMap((group: any) => group.rules);

const dashboards = ['newsroom', 'operations'].map((name) =>
  JSON.parse(readFileSync(`deploy/grafana/generated/${name}.json`, 'utf8')),
);

export const panels: any[] = dashboards.flatMap((dashboard) => dashboard.panels);

export const filters: any[] = dashboards
  .flatMap(({ templating }) => templating.list)
  .filter(({ multi }) => multi);

/** A query with Grafana's variables filled in: a filter with the values chosen, or else as for "All". */
export function filledIn(expr: string, chosen: Record<string, string[]> = {}): string {
  return filters
    .reduce(
      (text, { name, allValue }) =>
        text.replaceAll(`$${name}`, chosen[name] ? `(${chosen[name].join('|')})` : allValue),
      expr,
    )
    .replaceAll('$job', 'crosswire')
    .replace(/\$__(rate_interval|range)/g, '10m');
}

/** Every query of the dashboards. */
export const panelQueries = panels.flatMap(({ targets = [] }) => targets).map(({ expr }) => filledIn(expr));

/** What the rules read. A rule gives nothing while all is well, and also if it names a metric wrongly. */
export const ruleSelectors = [
  ...new Set(rules.flatMap(({ expr }): string[] => expr.match(/crosswire_\w+\{.*?\}/g))),
];

/** A real Prometheus with the rules, which scrapes these addresses every second. */
export async function startPrometheus(targets: string[], authorization?: { credentials_file: string }) {
  const folder = temporaryFolder();
  const [port] = await freePorts(1);
  const configuration = {
    global: { scrape_interval: '1s', evaluation_interval: '1s' },
    rule_files: [resolve(RULES)],
    scrape_configs: [{ job_name: 'crosswire', authorization, static_configs: [{ targets }] }],
  };
  writeFileSync(join(folder, 'prometheus.yml'), stringify(configuration));
  const server = start([
    'prometheus',
    `--config.file=${join(folder, 'prometheus.yml')}`,
    `--storage.tsdb.path=${join(folder, 'data')}`,
    `--web.listen-address=127.0.0.1:${port}`,
  ]);

  async function ask(path: string): Promise<any> {
    const { status, data, error } = await (await fetch(`http://127.0.0.1:${port}/api/v1/${path}`)).json();
    if (status !== 'success') throw new Error(`${decodeURIComponent(path)}: ${error}`);
    return data;
  }
  const query = async (expr: string): Promise<any[]> =>
    (await ask(`query?query=${encodeURIComponent(expr)}`)).result;

  /** The queries that give no number that passes. */
  async function lacking(queries: string[], passes: (value: number) => boolean = Number.isFinite) {
    const results = await Promise.all(queries.map(query));
    return queries.filter((_, index) => !results[index]!.some(({ value }) => passes(Number(value[1]))));
  }
  return { until: server.until, ask, query, lacking };
}
