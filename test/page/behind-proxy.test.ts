import { expect, it, onTestFinished } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../../libs/stream/index.ts';
import { freePorts } from '../../scripts/kafka/broker.mjs';
import { describeWithBrowser } from '../support/browser.ts';
import { Cli, withoutModel } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { describeNeeding } from '../support/needs.ts';
import { findProgram } from '../support/programs.ts';
import { credential } from '../support/served.ts';
import { StoryWriter } from '../support/stories.ts';
import { startTlsProxy } from '../support/tls.ts';

describeNeeding('openssl', findProgram('openssl') !== undefined, 'behind a proxy that ends TLS', () =>
  describeWithBrowser('the page', (open) => {
    it('signs in, shows news as it comes, and takes a change', async () => {
      const folder = temporaryFolder();
      const runtime = openEmbeddedRuntime({ folder, retention: Infinity, telemetry: silentTelemetry() });
      onTestFinished(() => runtime.close());
      const writer = new StoryWriter(runtime);
      const [port] = await freePorts(1);
      const { origin, paths } = await startTlsProxy(() => port);
      const env = { ...withoutModel(), CROSSWIRE_PUBLIC_URL: origin, CROSSWIRE_DATA: folder };
      await new Cli(['run', '--only', 'api', '--port', String(port)], { env }).printed(/serving/);

      const page = await open(`${origin}/healthz`, { ignoreHTTPSErrors: true });
      expect((await page.request.get(`${origin}/api/v1/stories`)).status()).toBe(401);
      await page.goto(await credential(['link'], env));
      await page.getByRole('button', { name: 'Sign out' }).waitFor();
      expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);

      await expect.poll(() => paths.join(), { timeout: 100_000 }).toContain('/api/v1/events');
      await writer.write('ferry', ['Ferry capsizes off Vesna']);
      await page.getByRole('link', { name: 'Ferry capsizes off Vesna' }).waitFor();

      await writer.setAside({ cause: 'it hung the stage', value: '{}' });
      await page.goto(`${origin}/dead-letters`);
      await page.getByRole('button', { name: 'Send again' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Send again' }).click();
      await page.getByText('Nothing is set aside').waitFor();
      expect(await runtime.end(topics.resent)).not.toEqual({ 0: '0' });
    }, 300_000);
  }),
);
