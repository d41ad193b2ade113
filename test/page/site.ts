import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { serve } from '../../services/api/fixtures/served.ts';
import { PATIENCE } from '../support/browser.ts';
import { hoursAgo, quoteOf, type StoryWriter } from '../support/stories.ts';

export const PHONE = { viewport: { width: 360, height: 740 } };

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE });
export const texts = (page: Page, selector: string) =>
  eventually(() => page.locator(selector).allTextContents());
export const headlines = (page: Page) => texts(page, '.row h2 .words');
export const focused = (page: Page) =>
  eventually(() => page.evaluate(() => document.activeElement!.textContent));
export const scrolled = (page: Page) => page.evaluate(() => Math.round(scrollY));
export const back = (page: Page) => page.evaluate(() => history.back());
export const press = (page: Page, name: string) => page.getByRole('button', { name }).click();
export const confirm = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
/** As when the reader comes back to the tab, which has the page look at everything. */
export const glance = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** The API and the page in this process, over a store that the test writes to. */
export async function startSite(options: Parameters<typeof serve>[0] = {}) {
  /** Requests wait for `gate`, as they do while the monitor hangs. */
  const state = { problems: [] as string[], gate: undefined as Promise<unknown> | undefined };
  const server = createAdaptorServer({
    overrideGlobalObjects: false,
    async fetch(request, bindings) {
      await state.gate;
      if (request.url.endsWith('/healthz')) return Response.json({ problems: state.problems });
      // As in the monitor: the adapter's own request cannot be copied.
      const { url, method, headers, body, signal } = request;
      return served.api.fetch(new Request(url, { method, headers, body, signal, duplex: 'half' }), bindings);
    },
  }) as Server;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const served = await serve({ publicUrl: origin, ...options });
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const token = served.api.keyring.tokenFor('change')!.reveal();
  return {
    ...served,
    ...{ origin, state, stop },
    get: async (path: string): Promise<any> => (await fetch(`${origin}/api/v1/${path}`)).json(),
    signedIn: (path: string) => `${origin}${path}${path.includes('?') ? '&' : '?'}token=${token}`,
  };
}

export const EN = {
  id: 'en',
  lang: 'en',
  title: 'Ferry capsizes off Vesna',
  source: 'Ledger',
  url: 'https://example.org/en',
  published: hoursAgo(1),
};
export const AR = {
  id: 'ar',
  lang: 'ar',
  title: 'غرق عبارة قبالة فيسنا',
  source: 'الصدى',
  published: hoursAgo(0.49),
};
export const ZH = {
  id: 'zh',
  lang: 'zh',
  title: '维斯纳附近渡轮倾覆',
  source: '海报',
  published: hoursAgo(0.19),
};
export const CHESS = { id: 'chess', lang: 'en', title: 'Teenager wins the chess final' };

export function writeFerry(writer: StoryWriter, fields: object = {}) {
  const workers = { ...quoteOf(AR), text: 'كان على متنها عمال', translations: { en: 'Workers were aboard' } };
  const claims = [
    {
      id: 'sank',
      status: 'shared',
      languages: ['en', 'ar'],
      absentFrom: [],
      evidence: [AR, EN].map(quoteOf),
    },
    { id: 'workers', status: 'only', languages: ['ar'], absentFrom: ['en'], evidence: [workers] },
    { id: 'doubt', status: 'unsure', languages: ['zh'], absentFrom: [], evidence: [quoteOf(ZH)] },
  ];
  const given = (value: number, article: object) => ({
    ...{ value, articles: 1 },
    reports: [{ ...quoteOf(article), figure: String(value), published: hoursAgo(1) }],
  });
  const figures = [{ id: 'dead', kind: 'disputed', values: [given(12, EN), given(40, AR)] }];
  return writer.write('ferry', [EN, AR, ZH], { claims, figures, ...fields });
}

/** "Report 0" and so on, which rank in that order. */
export async function writeReports({ writer, get }: Awaited<ReturnType<typeof startSite>>, count: number) {
  for (let at = 0; at < count; at++)
    await writer.write(`s${at}`, [{ title: `Report ${at}`, published: hoursAgo(1 + at / 10) }]);
  await eventually(async () => (await get('overview')).stories).toBeGreaterThanOrEqual(count);
}

export const STARS = 'Your stars for today';
const OKONDE = { id: '~okonde', name: 'Mira Okonde', spellings: ['Mira Okonde', 'ميرا أوكوندي'] };

/** Three stories with subjects, of which one is routine. */
export async function writeDesk(writer: StoryWriter) {
  const about = (topic: string, more = {}) => ({
    about: { topic, routine: false, countries: [], entities: [], ...more },
  });
  await writeFerry(writer, about('disaster', { countries: ['GR'], entities: [OKONDE] }));
  await writer.write('chess', [CHESS, 'A teenager is chess champion'], about('sport', { countries: ['IN'] }));
  await writer.write('stars', [STARS], about('lifestyle', { routine: true }));
}
