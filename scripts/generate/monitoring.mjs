// The dashboards, and the chart's copies of them and of the rules: Helm reads no file outside a chart.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { newsroom } from '../../deploy/grafana/newsroom.mjs';
import { operations } from '../../deploy/grafana/operations.mjs';

export function files() {
  const rules = parse(readFileSync('deploy/prometheus/rules.yml', 'utf8'));
  const all = { 'helm/generated/rules.json': `${JSON.stringify(rules)}\n` };
  for (const [name, dashboard] of Object.entries({ newsroom, operations })) {
    all[`deploy/grafana/generated/${name}.json`] = `${JSON.stringify(dashboard, null, 2)}\n`;
    all[`helm/generated/dashboards/${name}.json`] = `${JSON.stringify(dashboard)}\n`;
  }
  return all;
}
