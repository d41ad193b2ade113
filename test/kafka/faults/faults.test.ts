import { rmSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { temporaryFolder } from '../../support/folders.ts';
import { describeWithKafka } from '../../support/kafka.ts';
import { describeWithModel } from '../../support/model.ts';
import { createTopic, EAGERLY_COMPACTED } from '../world.ts';
import { AT_LENGTH, deploy, STAGES } from './deployment.ts';

/** `npm run test:faults` tries every step on every stage; `test:system` every step, and every stage. */
const FULL = import.meta.env.MODE === 'full';

const STEPS = [
  'fencing',
  'restoring',
  'computed',
  'begun',
  'outputs sent',
  'state sent',
  'all sent',
  'committed',
  'cached',
];
const SAMPLE: Record<string, string[]> = {
  ingest: ['begun', 'outputs sent'],
  embed: ['state sent'],
  cluster: ['restoring', 'all sent', 'committed'],
  summarizer: ['outputs sent'],
  alerter: ['fencing', 'computed', 'cached'],
};

const RESTORED = 'crosswire_kafka_restored_records_total';

vi.setConfig({ testTimeout: FULL ? 1_800_000 : 600_000 });

describeWithModel('the real pipeline', () =>
  describeWithKafka('misses and repeats nothing', (broker) => {
    it('when each stage is killed around each step of a commit', async () => {
      const { start, settle } = await deploy(broker);
      async function survivor(stage: string) {
        const data = temporaryFolder();
        for (const step of FULL ? STEPS : SAMPLE[stage]!) {
          const doomed = start({ only: [stage], data, tripwire: { stage, step, signal: 'SIGKILL' } });
          await doomed.says(new RegExp(`tripped at ${step}`));
          expect((await doomed.ended).status).toBeNull();
        }
        return start({ only: [stage], data });
      }
      const survivors = await Promise.all(STAGES.map(survivor));
      for (const [index, copy] of survivors.entries()) await copy.handles(STAGES[index]!);
      await settle(...survivors);
    });

    it('unless transactions are taken away, which the audit notices', async () => {
      const { start, faults } = await deploy(broker);
      const tripwire = {
        stage: 'ingest',
        step: 'outputs sent',
        signal: 'SIGKILL',
        transactions: false,
      } as const;
      const doomed = start({ only: ['ingest'], tripwire });
      await doomed.says(/tripped/);
      start({ only: ['ingest'] });
      await expect.poll(faults, AT_LENGTH).toContainEqual(expect.stringMatching(/^articles: .* is repeated/));
    });

    const pauses = FULL ? ['computed', 'begun', 'all sent', 'committed'] : ['begun'];
    it.each(pauses)('when an owner that was paused at "%s" wakes after its task has moved', async (step) => {
      const { start, settle } = await deploy(broker);
      const paused = start({ tripwire: { stage: 'cluster', step, signal: 'SIGSTOP' } });
      await paused.says(/tripped/);
      const successor = start();
      await successor.handles('cluster');
      paused.child.kill('SIGCONT');
      await paused.says(/silent for longer than kafka.sessionTimeout/);
      await paused.says(/cluster stands by/);
      await successor.handles('cluster');
      await settle(paused, successor);
    });

    it('when the local store is deleted, and state comes back from changelogs that were compacted', async () => {
      const { prefix, start, settle } = await deploy(broker);
      const single = ['cluster', 'alerter'];
      const changelogs = STAGES.map((stage) => `${prefix}${stage}-changelog`);
      for (const [index, name] of changelogs.entries()) {
        const config = { ...EAGERLY_COMPACTED, 'segment.ms': 1000, 'delete.retention.ms': 1000 };
        await createTopic(broker, name, single.includes(STAGES[index]!) ? 1 : 3, config);
      }
      // Every task begins with a barrier and goes on with checkpoints, of which the cleaner keeps only the last.
      const isCompacted = async (topic: string) => {
        const records = await broker.records(topic);
        const partitions = [...new Set(records.map(({ partition }) => partition))];
        return partitions.some((number) => {
          const keys = records.filter(({ partition }) => partition === number).map(({ key }) => key);
          const kept = keys.filter((key) => key === 'checkpoint').length;
          const span = records.findLast(({ partition }) => partition === number)!.offset + 1;
          // Uncompacted, there is an offset for each record, and one for the marker of each commit.
          return span > keys.length + kept + 10;
        });
      };
      const data = temporaryFolder();
      const first = start({ data });
      await first.handles('alerter');
      rmSync(data, { recursive: true });
      await first.handles('alerter');
      await expect.poll(() => Promise.all(changelogs.map(isCompacted)), AT_LENGTH).not.toContain(false);
      await first.stop('SIGKILL');

      const second = start({ data });
      for (const stage of STAGES)
        await expect.poll(() => second.metric(RESTORED, stage), AT_LENGTH).toBeGreaterThan(0);
      await second.handles('alerter');
      await settle(second);
    });

    it('when it scales from one copy to three and back', async () => {
      const { start, settle } = await deploy(broker);
      const first = start();
      await first.handles('summarizer');
      const copies = [first, start(), start()];
      const tasks = () =>
        Promise.all(copies.map((copy) => copy.metric('crosswire_kafka_tasks', 'summarizer')));
      await expect.poll(tasks, AT_LENGTH).toEqual([1, 1, 1]);
      for (const copy of copies) await copy.handles('embed');
      for (const leaving of copies.slice(0, 2)) expect((await leaving.stop('SIGTERM')).status).toBe(0);
      await copies[2]!.handles('cluster');
      await settle(copies[2]!);
    });

    it('when the broker is killed and comes back, which a copy with less patience does not wait for', async () => {
      const { start, settle } = await deploy(broker);
      const patient = start();
      await patient.handles('alerter');
      const impatient = start({ only: ['cluster'], env: { CROSSWIRE_KAFKA_OUTAGE_LIMIT: '5s' } });
      await impatient.says(/cluster (stands by|runs)/);
      await broker.stop('SIGKILL');
      const ended = await impatient.ended;
      await broker.start();
      expect(ended).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('gave up after 5 s (kafka.outageLimit)'),
      });
      await patient.handles('ingest');
      await settle(patient);
    });
  }),
);
