import { expect, it, vi } from 'vitest';
import { describeWithKafka } from '../../support/kafka.ts';
import { describeWithModel } from '../../support/model.ts';
import { AT_LENGTH, deploy, STAGES } from './deployment.ts';

vi.setConfig({ testTimeout: 900_000 });

const REPLICATED = {
  'offsets.topic.replication.factor': 3,
  'offsets.topic.num.partitions': 6,
  'transaction.state.log.replication.factor': 3,
  'transaction.state.log.num.partitions': 6,
  'transaction.state.log.min.isr': 2,
};

describeWithModel('the real pipeline', () => {
  describeWithKafka('with default settings', (broker) => {
    it('goes on when a copy that stands by takes over from one that is killed', async ({ annotate }) => {
      const { start, settle } = await deploy(broker, {});
      const owner = start({ only: ['cluster'] });
      const rest = start({ only: STAGES.filter((stage) => stage !== 'cluster') });
      await owner.handles('cluster');
      const standby = start({ only: ['cluster'] });
      await standby.says(/cluster stands by/);
      await owner.stop('SIGKILL');
      const killedAt = Date.now();
      await standby.handles('cluster');
      await annotate(`took over after ${Math.round((Date.now() - killedAt) / 1000)} s`);
      await settle(rest, standby);
    });
  });

  describeWithKafka(
    'on three brokers',
    (broker) => {
      it('makes three replicas, and misses and repeats nothing when a broker is killed for good', async () => {
        const [, third] = await Promise.all([broker.addNode(2), broker.addNode(3)]);
        const { prefix, start, settle } = await deploy(broker, {});
        const copy = start();
        await copy.handles('alerter');
        const partitions = async () =>
          JSON.parse(await broker.kcat(['-L', '-J', '-t', `${prefix}summaries`])).topics[0].partitions;
        expect((await partitions()).map(({ replicas }: any) => replicas.length)).toEqual([3, 3, 3]);
        const leaders = async () => (await partitions()).map(({ leader }: any) => leader);
        expect(await leaders()).toContain(3);

        await third.stop('SIGKILL');
        await expect.poll(leaders, AT_LENGTH).not.toContain(3);
        await copy.handles('ingest');
        await settle(copy);
      });
    },
    () => ({ properties: REPLICATED }),
  );
});
