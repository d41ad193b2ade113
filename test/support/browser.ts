import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeNeeding } from './needs.ts';
import { findProgram } from './programs.ts';

const executablePath = findProgram('chromium') ?? findProgram('chromium-browser');

type Open = (url: string, options?: BrowserContextOptions) => Promise<Page>;

/** A `describe` with Chromium. A test fails if its page throws, or breaks its content security policy. */
export function describeWithBrowser(name: string, suite: (open: Open) => void): void {
  describeNeeding('chromium', executablePath !== undefined, name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    });
    afterAll(() => browser.close());

    suite(async (url, options) => {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(100_000);
      const page = await context.newPage();
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on(
        'console',
        (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
      );
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      await page.goto(url);
      return page;
    });
  });
}
