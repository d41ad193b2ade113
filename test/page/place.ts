import { expect, it } from 'vitest';
import type { Open } from '../support/browser.ts';
import { hoursAgo } from '../support/stories.ts';
import {
  back,
  CHESS,
  EN,
  eventually,
  focused,
  glance,
  headlines,
  press,
  scrolled,
  startSite,
  texts,
  writeFerry,
  writeReports,
} from './site.ts';

/** The reader's place, focus, selection and search survive what the page does. */
export function placeTests(open: Open): void {
  it("comes back from an alert's story to the same place, with the focus on the alert", async () => {
    const site = await startSite();
    await writeReports(site, 1);
    for (let count = 0; count < 50; count++) await site.writer.alert('s0', 'surge');
    await eventually(async () => (await site.get('alerts')).items).toHaveLength(50);
    const page = await open(`${site.origin}/alerts`);
    await press(page, 'Show more');
    const alert = page.locator('.row a').nth(44);
    await alert.focus();
    const [place, key] = [await scrolled(page), await alert.getAttribute('data-key')];
    expect(place).toBeGreaterThan(1000);
    await page.keyboard.press('Enter');
    await texts(page, 'h1').toEqual(['Report 0']);
    expect(await scrolled(page)).toBe(0);
    await site.writer.alert('s0', 'new-story');

    await back(page);
    await page.getByRole('button', { name: 'Alerts have changed' }).waitFor();
    await eventually(() => scrolled(page)).toBe(place);
    expect(await page.locator(':focus').getAttribute('data-key')).toBe(key);
    expect(await alert.getAttribute('data-key')).toBe(key);
  });

  it('keeps the focus through an update, "Show more" and "Clear the filters", and the list still', async () => {
    const site = await startSite();
    await writeReports(site, 45);
    const page = await open(`${site.origin}/?lang=en`);
    await headlines(page).toHaveLength(40);
    await page.keyboard.press('j');
    await page.keyboard.press('j');
    await site.writer.write('s1', ['A second report', 'A third']);
    await texts(page, '.row:first-child h2').toEqual(['Report 1']);
    await focused(page).toBe('Report 1');

    await page.getByRole('button', { name: 'Show more (40 of 45)' }).focus();
    await page.evaluate(() => getSelection()!.selectAllChildren(document.querySelector('.row .words')!));
    await site.writer.write('s7', ['A second report', 'A third', 'A fourth']);
    await page.getByRole('button', { name: 'Show more' }).press('Enter');
    await focused(page).toBe('Report 40');
    await glance(page);
    await page.getByRole('button', { name: 'Stories have changed' }).waitFor();
    await texts(page, '.row:first-child h2').toEqual(['Report 1']);
    await press(page, 'Stories have changed');
    await texts(page, '.row:first-child h2').toEqual(['Report 7']);

    await page.getByRole('link', { name: 'Clear the filters' }).press('Enter');
    await focused(page).toMatch(/^45 stories/);
  });

  it('goes on updating a story in which a word is selected, and keeps the selection and what is open', async () => {
    const { origin, writer } = await startSite();
    await writeFerry(writer);
    const page = await open(origin);
    await page.getByRole('link', { name: EN.title }).click();
    await page.locator('.shared .said').click();
    await page.evaluate(() => getSelection()!.selectAllChildren(document.querySelector('.summary .words')!));
    await writer.write('ferry', [{ title: 'Naufrage à Vesna', lang: 'fr' }]);
    await page.getByText('French joined').waitFor();
    expect(await page.evaluate(() => String(getSelection()).trim())).toBe(EN.title);
    expect(await page.locator('.evidence').count()).toBe(1);
  });

  it('searches from the top, keeps the filters from a story, and has the box follow the list', async () => {
    const site = await startSite();
    await writeReports(site, 30);
    await site.writer.write('chess', [{ ...CHESS, published: hoursAgo(9) }]);
    const page = await open(`${site.origin}/?lang=en&q=repo`);
    const box = page.getByLabel('Search stories');
    await headlines(page).toHaveLength(30);
    await page.locator('.row').nth(21).scrollIntoViewIfNeeded();
    await page.keyboard.press('/');
    await page.keyboard.insertText('report');
    await texts(page, 'h1').toEqual(['Stories about “report”']);
    expect(await scrolled(page)).toBe(0);

    await page.getByRole('link', { name: 'Report 3', exact: true }).click();
    await texts(page, 'h1').toEqual(['Report 3']);
    await box.fill('chess');
    await headlines(page).toEqual([CHESS.title]);
    expect(await page.evaluate(() => location.search)).toBe('?lang=en&q=chess');
    await page.evaluate(() => history.go(-2));
    await headlines(page).toHaveLength(30);
    expect(await box.inputValue()).toBe('report');
  });

  it('stays on a story that is opened just after typing', async () => {
    const { origin, writer } = await startSite();
    await writeFerry(writer);
    const page = await open(origin);
    await headlines(page).toEqual([EN.title]);
    const reached = await page.evaluate(async () => {
      const box = document.querySelector<HTMLInputElement>('[type=search]')!;
      box.value = 'fer';
      box.dispatchEvent(new Event('input'));
      document.querySelector<HTMLElement>('.row a')!.click();
      // Timers fire in order, so the pause in typing has passed.
      await new Promise((resolve) => setTimeout(resolve, 400));
      return [location.pathname, box.value];
    });
    expect(reached).toEqual(['/stories/ferry', '']);
  });
}
