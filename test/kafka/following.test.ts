import { expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { eventually, serve } from '../../services/api/fixtures/served.ts';
import { crosswire } from '../support/cli.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { StoryWriter } from '../support/stories.ts';
import { worldOn } from './world.ts';

describeWithKafka('watches and mutes on Kafka', (broker) => {
  it('pass between the commands and an API that is running', async () => {
    const { prefix, connect } = worldOn(broker, { partitions: 1 });
    const runtime = await connect({
      topics: Object.values(topics).filter((one) => one !== topics.deadLetters),
    });
    const writer = new StoryWriter(runtime);
    await writer.write('ferry', ['Ferry sinks']);
    await writer.write('gossip', [{ title: 'Ferry captain weds', source: 'Tattler' }]);
    const { post, get } = await serve({ store: { runtime, writer } as any });
    const run = (...args: string[]) =>
      crosswire([...args, '--json', '--brokers', broker.address, '--prefix', prefix]);

    expect(await run('watches', 'add', 'boats', 'ferries', '-topic:sport')).toMatchObject({ status: 0 });
    await eventually(async () => (await get('stories?watch=boats')).total).toBe(2);
    expect((await post('mutes', { of: 'outlet', value: 'Tattler' })).status).toBe(201);
    expect((await run('search', '--watch', 'boats', '--no-muted')).rows()).toMatchObject([{ id: 'ferry' }]);
  });
});
