import type { Locator } from 'playwright-core';
import { expect, it } from 'vitest';
import type { Open } from '../support/browser.ts';
import { COLUMNS, UNSURE, writeManyClaims } from '../support/many-claims.ts';
import { AR, CHESS, EN, headlines, PHONE, startSite, texts, writeFerry } from './site.ts';

/** What the page shows of a story, and that the text of feeds stays text. */
export function readingTests(open: Open): void {
  it('links the two stories of a split to each other', async () => {
    const { origin, writer } = await startSite();
    await writer.write('ferry', [EN]);
    await writer.write('chess', [{ ...CHESS, reason: { how: 'regrouped', from: 'ferry' } }], {
      splitFrom: 'ferry',
    });
    const page = await open(origin);
    await headlines(page).toHaveLength(2);
    await page.goto(`${origin}/stories/ferry`);
    await page.getByRole('link', { name: CHESS.title }).click();
    await texts(page, '.trail .byline').toEqual([`Split from: ${EN.title}`]);
    await texts(page, '.article small').toEqual([expect.stringContaining('moved here from another story')]);
    await page.getByRole('link', { name: EN.title }).click();
    await texts(page, '.trail .byline').toEqual([`Split off: ${CHESS.title}`]);
  });

  it('shows a story with its quotes, figures and languages, on a phone too', async () => {
    const { origin, writer } = await startSite();
    await writeFerry(writer);
    const page = await open(origin, PHONE);
    await headlines(page).toEqual([EN.title]);
    await page.keyboard.press('j');
    await page.keyboard.press('Enter');

    await texts(page, '.value > b').toEqual(['12', '40']);
    expect(await page.evaluate(() => location.href)).toBe(`${origin}/stories/ferry`);
    await texts(page, '.first').toEqual(['enLedgerfirst', 'arالصدى+30 min', 'zh海报+48 min']);
    await page.getByText('As a table').click();
    await texts(page, '.numbers td').toEqual([...'100010001']);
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
    const { origin, writer } = await startSite();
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

  it('keeps a hostile headline as text, and makes no link of a script', async () => {
    const { origin, writer } = await startSite();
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

  it('counts what was set aside, shows it as text, and sends it again', async () => {
    const { signedIn, writer } = await startSite();
    await writer.setAside({ cause: '<b>it</b> hung the stage', value: '<img src=x>' });
    const page = await open(signedIn('/'));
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
}
