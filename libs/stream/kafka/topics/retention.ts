import { formatDuration } from '../../../platform/settings/index.ts';
import { type Cluster, KafkaFailure, nameOf, setTopicSetting, settingsOf } from '../client/index.ts';
import type { TopicPlan } from './plan.ts';

const SETTING = 'retention.ms';
const FOR_EVER = -1;

/**
 * Makes each topic keep its records at least as long as planned. It never shortens that, which would delete records.
 * Where the brokers do not let it, it tells the user what to run.
 */
export async function raiseRetention(cluster: Cluster, plans: readonly TopicPlan[]): Promise<void> {
  const { log, seeds, tls, sasl } = cluster.access;
  const aging = plans.filter(({ config }) => SETTING in config);
  const found = await settingsOf(
    cluster,
    aging.map(({ name }) => name),
    [SETTING],
  );
  const login = tls || sasl ? ' --command-config ADMIN.properties' : '';
  for (const { name, config } of aging) {
    const [has, needs] = [Number(found.get(name)?.[SETTING] ?? FOR_EVER), Math.ceil(Number(config[SETTING]))];
    if (has === FOR_EVER || has >= needs) continue;
    try {
      await setTopicSetting(cluster, name, SETTING, String(needs));
      log.info(`${name} now keeps its records for ${formatDuration(needs)}, not ${formatDuration(has)}`);
    } catch (error) {
      if (!(error instanceof KafkaFailure)) throw error;
      log.warn(
        `${name} keeps its records for ${formatDuration(has)}, not ${formatDuration(needs)} ` +
          `(${error.message}). Have this run: kafka-configs.sh --bootstrap-server ${seeds.map(nameOf).join(',')}${login} ` +
          `--alter --entity-type topics --entity-name ${name} --add-config ${SETTING}=${needs}`,
      );
    }
  }
}
