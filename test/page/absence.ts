import { it } from 'vitest';
import type { Open } from '../support/browser.ts';
import { EN, glance, press, startSite, texts, writeFerry } from './site.ts';

/** The page says what is wrong with the monitor, and keeps what it has. */
export function absenceTests(open: Open): void {
  it('says that it is stale while the monitor hangs, and that it is live afterwards', async () => {
    const { origin, state } = await startSite();
    const page = await open(origin);
    await texts(page, '.connection').toEqual(['Live']);
    let goOn = () => {};
    state.gate = new Promise<void>((resolve) => {
      goOn = resolve;
    });
    await glance(page);
    await texts(page, '.connection').toEqual(['Stale']);
    await page.getByText('What you see may be out of date').waitFor();
    goOn();
    await texts(page, '.connection').toEqual(['Live']);
  });

  it('is not live while a stage holds up the news', async () => {
    const { origin } = await startSite({ stalls: async () => ['cluster has stopped'] });
    const page = await open(origin);
    await texts(page, '.banner p').toEqual(['Cluster has stopped.']);
    await texts(page, '.connection').toEqual(['Stale']);
  });

  it('follows the stream, and keeps a story and its tabs while the monitor is away', async () => {
    const { origin, writer, stop } = await startSite();
    const page = await open(origin);
    await page.getByText('No stories yet').waitFor();
    await writeFerry(writer);
    await page.getByRole('link', { name: EN.title }).click();
    await texts(page, 'h1').toEqual([EN.title]);
    stop();
    await page.getByText('No contact with the monitor').waitFor();
    await press(page, 'Unsure (1)');
    await texts(page, '.said').toHaveLength(1);
    await texts(page, 'h1').toEqual([EN.title]);
    await page.getByRole('link', { name: 'Alerts' }).click();
    await page.getByText('The monitor does not answer').waitFor();
  });

  it('shows what /healthz names on every view, for as long as it does', async () => {
    const { origin, state } = await startSite();
    state.problems = ['every feed is down', '<b>the disk</b> is full'];
    const page = await open(`${origin}/feeds`);
    await texts(page, '.banner p').toEqual(['Every feed is down.', '<b>the disk</b> is full.']);
    state.problems = [];
    await glance(page);
    await texts(page, '.banner p').toEqual([]);
  });
}
