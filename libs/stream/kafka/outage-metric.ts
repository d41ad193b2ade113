import { Gauge, type Registry } from 'prom-client';
import { type Access, longestOutage } from './client/index.ts';

const NAME = 'crosswire_kafka_outage_seconds';

export function addOutageMetric(registry: Registry, access: Access): void {
  registry.removeSingleMetric(NAME);
  new Gauge({
    name: NAME,
    help: 'How long requests to the brokers have been failing; 0 while they succeed.',
    registers: [registry],
    collect() {
      this.set((longestOutage(access)?.lasted ?? 0) / 1000);
    },
  });
}
