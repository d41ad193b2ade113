import { expect, it, onTestFinished } from 'vitest';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { settingsSchema } from './config/index.ts';
import type { Resources } from './resources.ts';
import { listen } from './server.ts';

async function starting(servesApi: boolean) {
  const resources = {
    settings: settingsSchema.parse({ port: 0 }),
    telemetry: silentTelemetry(),
  } as Resources;
  const server = await listen(resources, { awaited: [] }, { servesApi });
  onTestFinished(() => server.close());
  return (path: string, accept = '*/*') =>
    fetch(`http://127.0.0.1:${server.port}${path}`, { headers: { accept } });
}

it('answers 503 until the API is there, with a page that waits', async () => {
  const request = await starting(true);
  const [page, json] = [await request('/stories/s1', 'text/html'), await request('/api/v1/stories')];
  expect([page.status, json.status, json.headers.get('retry-after')]).toEqual([503, 503, '2']);
  expect(await page.text()).toMatch(/The monitor is starting.*location\.reload/s);
  expect(await json.json()).toEqual({ error: 'the monitor is starting' });
});

it('has nobody wait at a process that will serve no page', async () => {
  expect((await (await starting(false))('/', 'text/html')).status).toBe(404);
});
