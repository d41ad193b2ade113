import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeNeeding } from './needs.ts';
import { findProgram } from './programs.ts';

export const PATIENCE = 100_000;

export type Open = (url: string, options?: BrowserContextOptions) => Promise<Page>;

/** Firefox calls its maker as it starts. Its proxy, which loopback does not pass through, hangs up on that. */
async function launchFirefox(executablePath?: string): Promise<Browser> {
  const deadEnd = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(deadEnd.unref(), 'listening');
  const { address, port } = deadEnd.address() as AddressInfo;
  const proxy = { type: 1, failover_direct: false, allow_bypass: false, http: address, ssl: address };
  const settings = Object.entries({ ...proxy, http_port: port, ssl_port: port });
  const firefoxUserPrefs = Object.fromEntries(
    settings.map(([name, value]) => [`network.proxy.${name}`, value]),
  );
  // This channel drives a stock Firefox, over WebDriver BiDi. From 1.65, Playwright asks more than the ESR knows.
  return firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs });
}

const BROWSERS = {
  chromium: {
    path: findProgram('chromium') ?? findProgram('chromium-browser'),
    launch: (executablePath?: string) =>
      chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] }),
  },
  firefox: { path: findProgram('firefox-esr') ?? findProgram('firefox'), launch: launchFirefox },
};

/** A `describe` with a browser. A test fails if its page throws, or breaks its content security policy. */
export function describeWithBrowser(
  name: string,
  suite: (open: Open) => void,
  kind: keyof typeof BROWSERS = 'chromium',
): void {
  const { path, launch } = BROWSERS[kind];
  describeNeeding(kind, path !== undefined, name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launch(path);
    });
    afterAll(() => browser.close());

    suite(async (url, options) => {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(PATIENCE);
      const faults: string[] = [];
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', ({ violatedDirective }) =>
          reportError(new Error(`The page broke ${violatedDirective}`)),
        ),
      );
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.message));
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      await page.goto(url);
      return page;
    });
  });
}

export function describeInEachBrowser(name: string, suite: (open: Open) => void): void {
  for (const kind of ['chromium', 'firefox'] as const)
    describeWithBrowser(`${name}, in ${kind}`, suite, kind);
}
