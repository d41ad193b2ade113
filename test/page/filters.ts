import { it } from 'vitest';
import type { Open } from '../support/browser.ts';
import { CHESS, EN, eventually, headlines, press, startSite, texts, writeFerry } from './site.ts';

/** The list is what its address says, for everyone, and an empty one says why. */
export function filterTests(open: Open): void {
  it('gives the same list for a link with dates in another time zone, and hints at a wrong year', async () => {
    const { origin, writer } = await startSite();
    await writer.write('early', [{ title: 'Early', published: '2024-03-04T16:00:00.000Z' }]);
    await writer.write('late', [{ title: 'Late', published: '2024-03-05T20:00:00.000Z' }]);
    const tokyo = await open(origin, { timezoneId: 'Asia/Tokyo' });
    await headlines(tokyo).toHaveLength(2);
    for (const label of ['From', 'To']) await tokyo.getByLabel(label, { exact: true }).fill('2024-03-05');
    await headlines(tokyo).toEqual(['Early']);

    const lima = await open(await tokyo.evaluate(() => location.href), { timezoneId: 'America/Lima' });
    await headlines(lima).toEqual(['Early']);
    await lima.getByText('That day in UTC+09:00').first().waitFor();
    await lima.getByLabel('To', { exact: true }).fill('20245-03-05');
    await lima.getByText('with a year of four digits').waitFor();
    await headlines(lima).toEqual(['Early']);
    await lima.goto(`${origin}/?since=20245-03-05`);
    await texts(lima, '.notice h2').toEqual(['“20245-03-05” is no date']);
  });

  it("knows what changed since the last visit, and a link shows the sender's list", async () => {
    const { origin, writer } = await startSite();
    await writeFerry(writer);
    await writer.write('chess', [CHESS]);
    const page = await open(`${origin}/?changed=1`);
    await page.getByText('No story passes these filters').waitFor();
    await writer.write('chess', ['Chess champion speaks']);
    await headlines(page).toEqual([CHESS.title]);
    const other = await open(await page.evaluate(() => location.href), { timezoneId: 'Asia/Tokyo' });
    await headlines(other).toEqual([CHESS.title]);
    await other.getByLabel(/^Changed since \d/).waitFor();
    await page.bringToFront();
    await press(page, 'Mark all as seen');
    await headlines(page).toEqual([]);
  });

  it('labels a filter by its value, and blames it only when it is the cause', async () => {
    const { origin, writer } = await startSite();
    await writeFerry(writer);
    await writer.write('chess', [CHESS]);
    const page = await open(`${origin}/?notLang=ar`);
    await headlines(page).toEqual([CHESS.title]);
    await eventually(() => page.getByLabel('Not in Arabic').isChecked()).toBe(true);
    await page.getByLabel('Search stories').fill('渡轮');
    await page.getByText('Without them, the list has 1 story').waitFor();
    await page.getByLabel('Search stories').fill('volcano');
    await texts(page, '.notice h2').toEqual(['Nothing found']);
    await page.goto(`${origin}/stories/?q=渡轮`);
    await headlines(page).toEqual([EN.title]);
  });
}
