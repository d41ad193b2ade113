import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { topics } from '../../libs/events/index.ts';
import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { createAlerterStage } from '../../services/alerter/index.ts';
import { alerterSettings } from '../../services/alerter/settings.ts';
import { startApi } from '../../services/api/index.ts';
import { briefingSettings } from '../../services/api/settings.ts';
import { temporaryFolder } from '../support/folders.ts';
import type { TestBroker } from '../support/kafka.ts';
import { startReceiver } from '../support/receiver.ts';
import { hoursAgo, StoryWriter } from '../support/stories.ts';
import { DAY, PATIENTLY, watched, worldOn } from './world.ts';

export function briefingCases(broker: TestBroker): void {
  it('delivers one for a period, with two copies of the API', { timeout: 300_000 }, async () => {
    const desk = await startReceiver();
    const settings = {
      ...z.object({ ...alerterSettings, ...briefingSettings }).parse({
        alerts: [],
        briefings: [{ at: [hoursAgo(0.1).slice(11, 16)], timeZone: 'UTC', to: ['desk'] }],
        destinations: { desk: { type: 'webhook', url: desk.url } },
      }),
      ...{ languages: ['en'], host: '127.0.0.1', publicUrl: 'http://127.0.0.1:8470', retention: DAY },
    };
    const world = worldOn(broker);
    const connect = () => world.connect({ topics: Object.values(topics) });
    const runtime = await connect();
    await new StoryWriter(runtime).write('ferry', ['Ferry capsizes off Tavora']);
    await runtime.publish(topics.briefings, [
      { key: 'briefing/start', value: { kind: 'start', schedule: 'briefing', time: hoursAgo(50) } },
    ]);

    const encoder = () => undefined;
    const copies = [watched('info'), watched('info')];
    await Promise.all(
      copies.map(async (telemetry) => {
        const api = await startApi({
          runtime: await connect(),
          folder: temporaryFolder(),
          settings,
          telemetry,
          encoder,
        });
        onTestFinished(() => api.close());
      }),
    );
    const stage = createAlerterStage({
      settings,
      parameters: shippedParameters(),
      telemetry: silentTelemetry(),
      encoder,
    });
    const running = await runtime.start([stage]);
    for (const { warnings: log } of copies)
      await expect.poll(() => log.join(''), PATIENTLY).toContain('the next briefing');
    await running.drain();
    expect(desk.posts.map(({ body }) => JSON.parse(body).data.sections)).toMatchObject([
      [{ stories: [{ id: 'ferry' }] }],
    ]);
  });
}
