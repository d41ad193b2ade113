import { expect, it } from 'vitest';
import type { Open } from '../support/browser.ts';
import { startSite as startOutlet } from '../support/site.ts';
import { confirm, press, startSite, texts } from './site.ts';

const RSS = `<rss version="2.0"><channel><title>The Ledger</title>
<item><title>Ferry capsizes</title><link>https://example.org/ferry</link></item></channel></rss>`;

export function feedTests(open: Open): void {
  it('checks a feed before it is added, says what was found, and edits and removes it', async () => {
    const outlet = await startOutlet({ '/rss': RSS, '/other': RSS, '/text': 'No more than words' });
    const { signedIn, get } = await startSite();
    const page = await open(signedIn('/feeds'));
    const check = async (path: string, finding: string) => {
      await page.getByLabel('Address').fill(outlet.url(path));
      await confirm(page, 'Check');
      await texts(page, '.finding').toEqual([expect.stringContaining(finding)]);
    };
    await press(page, 'Add a feed');
    await check('/text', 'No feed was found');
    await check('/rss', 'Found: The Ledger · 1 itemFerry capsizes');
    expect((await get('feeds')).items).toEqual([]);
    await page.getByLabel('Time between polls').fill('often');
    await confirm(page, 'Add');
    await texts(page, 'dialog [role=alert]').toEqual([expect.stringMatching(/^The time between polls: /)]);
    await page.getByLabel('Time between polls').fill('10min');
    await confirm(page, 'Add');
    await texts(page, '.feeds .address').toEqual([outlet.url('/rss')]);

    await press(page, 'Add a feed');
    await check('/rss', 'in the list already');
    await confirm(page, 'Close');
    await press(page, 'Edit');
    await page.getByLabel('Country').fill('qa');
    await check('/other', 'Found');
    await confirm(page, 'Save');
    await texts(page, '.feeds .address').toEqual([outlet.url('/other')]);
    expect((await get('feeds')).items[0].settings).toEqual({ country: 'QA', every: '10min' });

    await press(page, 'Remove');
    await confirm(page, 'Remove');
    await page.getByText('No feeds').waitFor();
  });
}
