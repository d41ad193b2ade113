import type { Locator, Page } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../libs/stream/index.ts';
import { describeWithBrowser } from './support/browser.ts';
import { withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { COLUMNS, UNSURE, writeManyClaims } from './support/many-claims.ts';
import { AFTER_INGEST, credential, publish, startMonitor } from './support/served.ts';
import { withStandIn } from './support/stand-in.ts';
import { hoursAgo, quoteOf, StoryWriter } from './support/stories.ts';

const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 100_000 });
const texts = (page: Page, selector: string) => eventually(() => page.locator(selector).allTextContents());
const headlines = (page: Page) => texts(page, '.row h2 .words');

const EN = {
  id: 'en',
  lang: 'en',
  title: 'Ferry capsizes off Vesna',
  source: 'Ledger',
  url: 'https://example.org/en',
};
const AR = { id: 'ar', lang: 'ar', title: 'غرق عبارة قبالة فيسنا', published: hoursAgo(0.5) };
const ZH = { id: 'zh', lang: 'zh', title: '维斯纳附近渡轮倾覆', published: hoursAgo(0.2) };
const CHESS = { id: 'chess', lang: 'en', title: 'Teenager wins the chess final' };

function writeFerry(writer: StoryWriter) {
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
  return writer.write('ferry', [EN, AR, ZH], { claims, figures });
}

/** The API alone, over a store that the test writes to. */
async function serve(env: NodeJS.ProcessEnv = {}) {
  const folder = temporaryFolder();
  const runtime = openEmbeddedRuntime({ folder, retention: Infinity, telemetry: silentTelemetry() });
  onTestFinished(() => runtime.close());
  const monitor = await startMonitor(['--only', 'api', '--data', folder], { ...withoutModel(), ...env });
  const link = (...flags: string[]) =>
    credential(['link', '--data', folder, '--port', new URL(monitor.origin).port, ...flags], env);
  return { ...monitor, link, writer: new StoryWriter(runtime) };
}

describeWithBrowser('the page', (open) => {
  it('links the two stories of a split to each other', async () => {
    const { origin, writer } = await serve();
    await writer.write('ferry', [EN]);
    await writer.write('chess', [{ ...CHESS, reason: { how: 'regrouped', from: 'ferry' } }], {
      splitFrom: 'ferry',
    });
    const page = await open(origin);
    await headlines(page).toHaveLength(2);
    await page.goto(`${origin}/stories/ferry`);
    await page.getByRole('link', { name: CHESS.title }).click();
    await texts(page, '.headline > .byline').toEqual([`Split from: ${EN.title}`]);
    await texts(page, '.article small').toEqual([expect.stringContaining('moved here from another story')]);
    await page.getByRole('link', { name: EN.title }).click();
    await texts(page, '.headline > .byline').toEqual([`Split off: ${CHESS.title}`]);
  });

  it('shows a story with its quotes, figures and languages, on a phone too', async () => {
    const { origin, writer } = await serve();
    await writeFerry(writer);
    const page = await open(origin, { viewport: { width: 360, height: 740 } });
    await headlines(page).toEqual([EN.title]);
    await page.keyboard.press('j');
    await page.keyboard.press('Enter');

    await texts(page, '.value > b').toEqual(['12', '40']);
    expect(page.url()).toBe(`${origin}/stories/ferry`);
    expect(await page.locator('.summary a').getAttribute('href')).toBe(EN.url);
    await texts(page, '.lane > span').toEqual(['English', 'Arabic', 'Chinese']);
    await page.locator('.shared .said').click();
    await texts(page, '.evidence [dir=rtl]').toEqual([AR.title]);
    await texts(page, '.verdict').toEqual([expect.stringContaining('Cannot tell for Chinese')]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);

    await page.getByRole('button', { name: 'Missing from English (1)' }).click();
    await page.reload();
    await texts(page, '.said').toEqual(['كان على متنها عمالWorkers were aboard machine translation']);
  });

  it('holds the same claims in the same columns as the terminal and the exports', async () => {
    const { origin, writer } = await serve();
    await writeManyClaims(writer);
    const page = await open(`${origin}/stories/many`);
    await page.locator('.claim').first().waitFor();
    const claimsIn = async (column: Locator) => {
      await column.locator('summary.more').click();
      await column.locator('.disclosed .claim').first().waitFor();
      return column.locator('.said .words').allTextContents();
    };
    const shown = [['Shared', await claimsIn(page.locator('.shared'))]];
    for (const column of await page.locator('.column').all())
      shown.push([await column.locator('h3').evaluate((h3) => h3.firstChild.data), await claimsIn(column)]);
    await page.getByRole('button', { name: 'Unsure (14)' }).click();
    shown.push([UNSURE, await claimsIn(page.locator('.shared'))]);
    expect(shown).toEqual(COLUMNS.map(([heading, claims]) => [heading, claims.map(([lead]) => lead)]));
  });

  it('follows the stream, keeps what is open, and says when the monitor is away', async () => {
    const { origin, writer, cli } = await serve();
    const page = await open(origin);
    await page.getByText('No stories yet').waitFor();
    await writeFerry(writer);
    await page.getByRole('link', { name: EN.title }).click();
    await page.locator('.shared .said').click();
    await writer.write('ferry', [{ title: 'Naufrage à Vesna', lang: 'fr' }]);
    await page.getByText('French joined').waitFor();
    await page.locator('.evidence').waitFor();

    await cli.stop();
    await page.getByText('No contact with the monitor').waitFor();
    await texts(page, 'h1').toEqual([EN.title]);
    await page.getByRole('link', { name: 'Alerts' }).click();
    await page.getByText('The monitor does not answer').waitFor();
  });

  it('searches and filters by its address, and knows what changed since the last visit', async () => {
    const { origin, writer } = await serve();
    await writeFerry(writer);
    await writer.write('chess', [CHESS]);
    const page = await open(origin);
    await headlines(page).toEqual([EN.title, CHESS.title]);
    await page.keyboard.press('/');
    await page.keyboard.insertText('渡轮');
    await headlines(page).toEqual([EN.title]);
    await page.goto(`${origin}/?q=chess`);
    await headlines(page).toEqual([CHESS.title]);
    await page.getByLabel('Arabic').and(page.getByRole('checkbox')).click();
    await page.getByText('No story passes these filters').waitFor();

    await page.goto(`${origin}/?changed=1`);
    await page.getByText('No story passes these filters').waitFor();
    await writer.write('chess', ['Chess champion speaks']);
    await headlines(page).toEqual([CHESS.title]);
    await page.getByRole('button', { name: 'Mark all as seen' }).click();
    await headlines(page).toEqual([]);
  });

  it('keeps a hostile headline as text, and makes no link of a script', async () => {
    const { origin, writer } = await serve();
    const title = '<img src=x onerror="document.title=1"><script>document.title=2</script>';
    await writer.write('s', [{ title, source: '<u>Outlet</u>', url: 'javascript:document.title=3' }]);
    await writer.alert('s', 'new-story');
    const page = await open(origin);
    for (const path of ['/', '/alerts', '/stories/s']) {
      await page.goto(origin + path);
      await texts(page, 'main :is(h1, h2) .words').toEqual([title]);
      expect(await page.locator('main :is(img, script, u, [href^=javascript])').count()).toBe(0);
    }
    expect(await page.title()).toBe(`${title} · crosswire`);

    await writer.write('turned', ['Ferry\u0007 \u202esinks']);
    await page.goto(`${origin}/stories/turned`);
    await texts(page, 'h1 .words').toEqual(['Ferry  \u202bsinks\u202c']);
    expect(await page.title()).toBe('Ferry \u202bsinks\u202c · crosswire');
  });

  it('signs in on the way to a link, and adds and removes a feed', async () => {
    const token = 'a-token-of-some-length';
    const { origin } = await serve({ CROSSWIRE_TOKEN: token });
    const page = await open(`${origin}/feeds`);
    await page.getByLabel('token').fill(token);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByRole('button', { name: 'Add a feed' }).click();
    await page.getByLabel('Address').fill('example.org/world.rss');
    await page.keyboard.press('Enter');
    await texts(page, '.feeds .address').toEqual(['https://example.org/world.rss']);
    await page.getByRole('button', { name: 'Remove example.org' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await page.getByText('No feeds').waitFor();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByLabel('token').waitFor();
  });

  it('tells a reader how to make a change, and goes on to it once the link is given', async () => {
    const { origin, link } = await serve();
    const page = await open(`${origin}/feeds`);
    await page.getByRole('button', { name: 'Add a feed' }).click();
    await page.getByRole('dialog').getByText('crosswire link').waitFor();
    const paste = async (text: string) => {
      await page.getByLabel('The link').fill(text);
      await page.keyboard.press('Enter');
    };
    await paste(await link('--read'));
    await page.getByText('That token only reads').waitFor();
    await paste(await link());
    await page.getByLabel('Address').fill('example.org/world.rss');
    await page.keyboard.press('Enter');
    await texts(page, '.feeds .address').toEqual(['https://example.org/world.rss']);
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('button', { name: 'Sign in' }).waitFor();
  });

  it('signs in by a link whose token is in no address that a proxy sees', async () => {
    const token = 'a-token-with-#&%-in-it';
    const { origin } = await serve({ CROSSWIRE_TOKEN: token });
    const page = await open(`${origin}/sign-in#token=${encodeURIComponent(token)}`);
    await page.getByRole('button', { name: 'Sign out' }).waitFor();
    expect(page.url()).toBe(`${origin}/`);
  });

  it('shows what /healthz names on every view, for as long as it does', async () => {
    const { origin } = await serve();
    const page = await open(origin);
    const json = { status: 'failing', problems: ['every feed is down', '<b>the disk</b> is full'] };
    await page.route('**/healthz', (route) => route.fulfill({ status: 503, json }));
    for (const path of ['/feeds', '/alerts']) {
      await page.goto(origin + path);
      await texts(page, '.banner p').toEqual(['Every feed is down.', '<b>the disk</b> is full.']);
    }
    await page.unrouteAll();
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
    await texts(page, '.banner p').toEqual([]);
  });

  it('counts what was set aside, shows it as text, and sends it again', async () => {
    const { link, writer } = await serve();
    await writer.setAside({ cause: '<b>it</b> hung the stage', value: '<img src=x>' });
    const page = await open(await link());
    await page.getByRole('link', { name: '1 set aside' }).click();
    await page.getByText('How it begins').click();
    await texts(page, '.letter .cause, .letter pre').toEqual(['<b>it</b> hung the stage.', '<img src=x>']);
    await page.getByRole('button', { name: 'Send again' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Send again' }).click();
    await page.getByText('Nothing is set aside').waitFor();
    await page.getByRole('link', { name: 'set aside' }).waitFor({ state: 'hidden' });
    await page.reload();
    await page.getByText('Nothing is set aside').waitFor();
  });

  it('merges two stories and takes an article out, through the stream', async () => {
    const store = ['--data', temporaryFolder()];
    await publish(store, EN, { ...EN, id: 'more', url: undefined, title: `${EN.title}, police say` }, CHESS);
    const { origin } = await startMonitor([...store, ...AFTER_INGEST], await withStandIn());
    const page = await open(await credential(['link', ...store, '--port', new URL(origin).port]));
    expect(page.url()).toBe(`${origin}/`);
    await page.getByText('2 articles').waitFor();
    await page.getByRole('link', { name: CHESS.title }).click();
    await page.getByRole('button', { name: 'Merge…' }).click();
    const absorbed = page.url();
    await page.getByLabel('Find the other story').fill('ferry');
    await page.getByRole('radio').check();
    await page.getByRole('dialog').getByRole('button', { name: 'Merge' }).click();
    await texts(page, '.article .words').toHaveLength(3);
    expect(page.url()).not.toBe(absorbed);

    await page.getByRole('button', { name: `Take out: ${CHESS.title}` }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Take out' }).click();
    await texts(page, '.article .words').toHaveLength(2);
  });
});
